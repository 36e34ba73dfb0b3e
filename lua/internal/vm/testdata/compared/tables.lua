each([[
#{}, #{ nil }, #{ 1, nil }, #{ nil, nil, 3 }, #{ [1] = 1, [2] = 2 }, #{ [5] = 1 }, #{ n = 1 }
unpack({ 1, 2, 3 }, 2), unpack({ 1 }, -1, 2)
unpack({}, 3, 1)
unpack(nil)
{ [1] = "a", "b" }, { [3] = "c", "a", "b" }, { [2] = "x", [1] = "y" }
local t = {} for i = 100, 1, -1 do t[i] = i end return #t, table.concat(t, "", 98)
local t = { 1, 2, 3 } table.insert(t, 1, 0) table.insert(t, 9) table.insert(t, 6, 7) return t
local t = { 1, 2 } table.insert(t, 5, "x") return t
local t = { 1, 2 } table.insert(t, nil) table.insert(t, 1, nil) return t
table.insert({}, 1, 2, 3)
table.insert(nil, 1)
local t = { 1, 2, 3 } return table.remove(t, 1), table.remove(t), t
table.remove({})
table.remove({ 1 }, 5)
table.concat({ 1, 2.5, "x" }, ", "), table.concat({}, "x"), table.concat({ 1, 2, 3 }, "-", 2, 3), table.concat({ 1 }, "", 3, 2)
table.concat({ 1, {} })
table.concat({ 1 }, "", 1, 2)
local t = { 3, 1, 2 } table.sort(t, function(a, b) return a > b end) return t
local t = { "b", "a", "C" } table.sort(t) return t
table.sort({ {}, {} })
table.sort({ 1, 2 }, 3)
local m = { __lt = function(a, b) return a[1] < b[1] end } local t = { setmetatable({ 2 }, m), setmetatable({ 1 }, m) } table.sort(t) return t
table.move({ 1, 2, 3 }, 1, 3, 2), table.move({ 1, 2, 3 }, 2, 3, 1), table.move({ 1, 2 }, 1, 2, 3, {})
table.maxn({ [2.5] = 1, [-3] = 1 }), table.maxn({}), table.getn({ 1, 2 })
next({}), next({ 5 }), next({ 5 }, 1), next({ [0] = 1 })
next(nil)
local t = {} t[nil] = 1 return
local t = {} t[0 / 0] = 1 return
local t = {} t[0] = 1 t[-0] = 2 t[1.5] = 3 t[2 ^ 53] = 4 t[-1] = 5 t[1e8] = 6 return t, t[nil]
select(-1, 1, 2, 3), select(2, 1, 2, 3)
select(4, 1, 2)
select(0)
select(-3, 1)
rawequal("a", "a"), rawget({ 5 }, 1), rawset({}, 900000, 1)
local t = setmetatable({}, { __index = { 1, 2 } }) local n = 0 for _ in ipairs(t) do n = n + 1 end return n, t[1], #t
local seen = {} local t = setmetatable({}, { __newindex = seen }) t.a, t[7] = 1, 2 return t, seen
local t = setmetatable({}, { __concat = function(a, b) return type(a) .. type(b) end }) return 1 .. 2 .. t, t .. "a" .. "b"
local t = setmetatable({}, { __mod = type, __pow = type, __add = type, __unm = type }) return t % 1, 2 ^ t, "x" + t, -t
local t = setmetatable({}, { __call = function(_, _, i) return not i and 1 or nil end }) local n = 0 for i in t do n = n + i end return n
local t = {} setmetatable(t, { __index = t }) return t.x
getmetatable(setmetatable({}, { __metatable = "mine" })), getmetatable(1), getmetatable(print)
setmetatable(setmetatable({}, { __metatable = 1 }), {})
setmetatable({}, 1)
pairs(nil)
local p = newproxy(true) getmetatable(p).__len = function() return 4 end return #newproxy(p), type(p), getmetatable(newproxy())
table.foreach({ a = 1 }, function(k, v) return k .. v end), table.foreachi({ 5, 6 }, function(i, v) return v > 5 and i or nil end)
local a, b = { 1, 2, 3 }, { 4 } local t = a t[1], t, t[2] = 7, b, 8 return a, b
ipairs(1)
]])
