local meta = {}
for event in ("add sub mul div mod pow unm concat eq lt le index newindex call len"):gmatch("%a+") do
  meta["__" .. event] = function() return (coroutine.yield(event)) end
end
local a, b, sized = setmetatable({}, meta), setmetatable({}, meta), newproxy(true)
getmetatable(sized).__len = meta.__len

local function check(event, answer, want, fn)
  local co = coroutine.wrap(function() return select(2, assert(pcall(fn))) end)
  assert(co() == event, event)
  assert(co(answer) == want, event)
end
check("add", 1, 11, function() return (a + 1) + 10 end)
check("sub", 2, 2, function() return 1 - a end)
check("mul", 3, 3, function() return a * b end)
check("div", 4, 4, function() return a / "2" end)
check("mod", 5, 5, function() return a % 2 end)
check("pow", 6, 6, function() return 2 ^ a end)
check("unm", 7, 7, function() return -a end)
check("len", 8, 8, function() return #sized end)
check("concat", "c", "abc", function() return "a" .. "b" .. a .. "y" .. "z" end)
check("eq", 0, true, function() return a == b end)
check("eq", nil, true, function() return a ~= b end)
check("lt", 1, "yes", function() return a > b and "yes" or "no" end)
check("le", false, "no", function() if a <= b then return "yes" end return "no" end)
check("index", 9, 9, function() return a.x end)
check("index", function(self) return self end, a, function() return a:method() end)
check("newindex", 0, "set", function() a[1] = 2 return "set" end)
check("call", 10, 10, function() return a() end)
check("call", nil, "ended", function() for _ in a do end return "ended" end)
meta.__le = nil
check("lt", true, false, function() return a <= b end)
