-- 195 locals leave room for a long call.
local names = {}
for i = 1, 195 do names[i] = "v" .. i end
local text = "local " .. table.concat(names, ",") .. " return select(\"#\", " .. table.concat(names, ",", 1, 40) .. ")"
assert(assert(loadstring(text))() == 40)
