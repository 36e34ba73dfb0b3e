-- One failing handler stops no other, and each error is reported once.
local ticks = 0
umg.on("@tick", function() error("broken") end) --! broken
umg.on("@tick", function() umg.spawn({ x = 0 / 0 }) end) --! x must be a finite number, not NaN
umg.on("@tick", function() ticks = ticks + 1 end)
umg.on("@quit", function() assert(ticks == 40) end)

umg.defineQuestion("handlers:total", "add")
umg.answer("handlers:total", function() return "many" end) --! must be a number or nil, not the string "many"
umg.answer("handlers:total", function() return 2 end)
assert(umg.ask("handlers:total") == 2)

components.define("weight", "number")
components.project("rock", "weight", function() return "heavy" end) --! weight must be a number
assert(umg.spawn({ rock = true }).weight == nil)
