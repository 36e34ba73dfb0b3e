-- -0
each([[
local z = 0 return -z, z * -1, -1 * z, z / -5, -z + -z, -z - z, -z + z, 1 / (z * -1), (-z) ^ 3
local z = 0 return -z == z, -z < z, tostring(-z), -z .. "", math.abs(-z), math.sqrt(-z), math.floor(-z), math.ceil(-0.5)
local z = 0 local t = { [-z] = "x" } return t[0], t[-z]
local z = 0 for i = -z, 0 do return 1 / i end
-0, 1 / -0, tonumber("-0"), "-0" * 1
]])

-- Metamethods that are callable, and no functions
function callable(result) return setmetatable({}, { __call = function(_, ...) return result, select("#", ...) end }) end
for event in ("add sub mul div mod pow unm concat eq lt le"):gmatch("%a+") do
  each([[
local m = { ["__" .. ...] = callable(7) } local a, b = setmetatable({}, m), setmetatable({}, m) local r = {} for i, f in ipairs({ function() return a + 1 end, function() return 1 - a end, function() return a * b end, function() return a / 2 end, function() return a % 2 end, function() return a ^ 2 end, function() return -a end, function() return a .. "x" end, function() return a == b end, function() return a < b end, function() return a <= b end }) do local ok, v = pcall(f) r[i] = ok and v end return r
]], event)
end
each([[
tostring(setmetatable({}, { __tostring = callable("text") }))
pcall(callable(1), 2, 3)
return setmetatable({}, { __index = callable(1) }).x
return (pcall(setmetatable({}, { __call = callable(1) })))
]])

-- Operators on strings
local meta = getmetatable("")
meta.__mod, meta.__mul, meta.__call, meta.__unm = string.format, string.rep, string.sub, string.reverse
meta.__add = function(a, b) return a .. b end
each([[
"a%d" % 7, "ab" * 2, "a" + "b", 1 + "b", "1" + "2", "7" % "4", ("abc")(2, 2), -"abc", -"2"
return "a" - "b"
]])
