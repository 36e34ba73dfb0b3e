each([[
local w return w.size
local w return (function() return w.size end)()
return missing.size
local t = {} return t.a.b
local t = {} t.a.b = 1 return
local t = {} return t[1][2]
local n = 5 n.x = 1 return
local s = "a" s.x = 1 return
return missing()
local t = {} t.spwan() return
local t = {} t:spwan() return
local t return t:go()
return ("x"):nope()
local t = {} return t()
return (nil)()
local a return a + 1
local a return 1 - a
local t = {} return t.x * 2
local s = "x" return s / 2
local s = "x" return -s
local t = {} return t % 2
local t = {} return 2 ^ t.e
local t = {} return -t
local a return #a
local a return "x" .. a
local t = {} return t .. "x" .. "y"
local t = {} return "x" .. t.name .. "y"
return 1 < "2"
local a return a > 1
return {} <= {}
for i = "x", 2 do end return
for i = 1, {} do end return
for i = 1, 2, nil do end return
for k in 5 do end return
for k in {} do end return
error("plain", 0)
error({ code = 1 })
error()
error("far", 1e9)
error(12)
local function f() error("two", 2) end f() return
assert(false)
assert(nil, "why")
assert(1, 2, 3)
assert()
pcall(error)
pcall(pcall, error, "x")
pcall(nil)
pcall(assert, false, "bare")
xpcall(error, function(e) return "handled " .. e, 2 end, "x")
select("#", xpcall(error, error))
local function f() return 1 + f() end return (select(2, pcall(f)):match("stack overflow"))
coroutine.resume(coroutine.create(error), { 1 })
coroutine.wrap(function() error("inside") end)()
local co = coroutine.create(function() end) coroutine.resume(co) return coroutine.resume(co)
local f = coroutine.wrap(function() end) f() f() return
local co co = coroutine.create(function() return coroutine.status(co), coroutine.resume(co) end) return coroutine.resume(co)
local a a = coroutine.create(function() return coroutine.wrap(function() return coroutine.status(a) end)() end) return coroutine.resume(a)
coroutine.running(), coroutine.isyieldable(), coroutine.wrap(coroutine.isyieldable)(), type(coroutine.create(print))
coroutine.wrap(function() return setmetatable({}, { __index = function(_, k) return coroutine.yield(k) end }).key end)()
coroutine.wrap(function() for v in coroutine.yield, "state" do end end)() return
coroutine.resume(1)
coroutine.create()
local f = loadstring("return x") setfenv(f, { x = 5 }) return f(), getfenv(f), getfenv() == _G, getfenv(0) == _G
local function f() setfenv(1, { y = 6 }) return y end return f()
load("return z", "=c", "t", { z = 7 })()
local parts = { "return ", "4" } return load(function() return table.remove(parts, 1) end)()
pcall(loadstring("error('x')"))
debug.getinfo(1).currentline, debug.getinfo(1).short_src, debug.getinfo(99), debug.traceback({})
]])
for _, text in ipairs({
  "x = = 1", "if x then\n\nx()", "f(", "x = {1,\n2", "for i do end", "local 1", "return 1 2", "x = 1e", "x = 3x", "break", "goto nowhere",
  "::a:: ::a::", "goto a local x ::a:: x = 1", "do goto a local x ::a:: end", "function f() return ... end", "f\n(1)", "(f)", "f() = 1", "(a) = 1",
  "a.b:c = 1", "x = 'a\nb'", "x = [[a", "--[[ a", "goto = 1", "x = 1 end", "repeat local a = 1 until a", "x = a ~ b", "\239\187\191#!x\nerror('l')",
  "x = '\\256'", "x = '\\q'", "local a <const> = 1", "é = 1", "x = [==[\r\na\r\nb]]]==] error(x)", "\r\r\n\nerror('l')", "local t = {}\nt\n.a\n.b()",
}) do
  local fn, why = loadstring(text, "=text")
  print((text:gsub("%c", "~")), fn and tostring((select(2, pcall(fn)))):gsub("\n", "~") or why:match("^text:%d+:"))
end
