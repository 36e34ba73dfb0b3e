each([[
debug.getinfo(1, "l"), debug.getinfo(1, "S").short_src, debug.getinfo(1, "S").source, debug.getinfo(1, "S").what
local up = 1 local function f(a, b, ...) return up end return debug.getinfo(f, "Su"), debug.getinfo(f, "ln"), debug.getinfo(f, "f").func == f
local function f() return debug.getinfo(1, "n"), debug.getinfo(1, "f").func == f end return { f() }
local t = { go = function() return debug.getinfo(1, "n"), 1 end } return { t.go() }, { t:go() }
function named() return debug.getinfo(1, "n"), 1 end return { named() }
debug.getinfo(print, "Sl"), debug.getinfo(print).func == print, debug.getinfo(print, "u").isvararg
debug.getinfo(100), debug.getinfo(-1), debug.getinfo(1, "")
debug.getinfo(function() end, "L")
debug.gethook(), debug.sethook(), debug.getmetatable(setmetatable({}, { 1 }))
debug.getinfo(1, "X")
debug.getinfo("x")
debug.getinfo()
local co = coroutine.create(function() coroutine.yield() end) coroutine.resume(co) return debug.getinfo(co, 1, "l"), debug.getinfo(co, 0, "S").what, debug.getinfo(co, 2)
debug.getinfo(coroutine.create(print), 0), debug.getinfo(coroutine.create(print), print, "S").what
debug.getinfo(loadstring("local x"), "S").source, debug.getinfo(loadstring("", "@dir/a.lua"), "S").source, debug.getinfo(loadstring("", "plain"), "S").short_src
debug.traceback(12):match("^.-:"), debug.traceback({}), debug.traceback(false), debug.traceback("x", 1):match("^.-:")
load("return 1")(), load("return x", "n", "t", { x = 2 })(), load("return ...", nil, "bt")(3), load("return 1", "n", "b")
load("return type", "n", "t", nil)() == type, load("return type", "n", "t", 5)() == type
load(function() error("no", 0) end)
local n = 0 return load(function() n = n + 1 return ({ "return ", 4, "2" })[n] end)()
type(load(function() end)), (load(function() return {} end))
loadstring("x =", "=name")
loadstring("x =", "@a.lua")
loadstring("x = = 1\n2")
(pcall(load))
loadstring(5)
getfenv() == _G, getfenv(0) == _G, getfenv(print) == _G, setfenv(function() return x end, { x = 1 })()
getfenv(50)
setfenv(function() end)
select(-1, 1, 2), select(2), select("#"), select(2.9, "a", "b", "c")
select(0)
rawequal(1, 1), rawget({ 5 }, 1), rawset({}, 1, 2), type(newproxy()), getmetatable(newproxy(true))
collectgarbage("collect"), type(collectgarbage("count")), collectgarbage("stop"), collectgarbage("restart")
coroutine.running(), coroutine.isyieldable(), coroutine.wrap(coroutine.isyieldable)()
coroutine.status(1)
coroutine.create(1)
os.getenv("NO SUCH VARIABLE"), os.setlocale(), os.setlocale("C"), os.setlocale("no such locale")
os.difftime(10, 4), os.difftime(3), os.time({ year = 2000, month = 14, day = -3, hour = 0 }) - os.time({ year = 2000, month = 1, day = 1 })
os.time({ year = 2000 })
]])
for _, time in ipairs({ 0, 1609459200, 951827696, 1735516805, -86400, 253402300799 }) do
  each([[
os.date("!*t", ...), os.date("!", ...), os.date("!%", ...), os.date("!%q %%", ...)
os.date("!%a %A %b %B %c %C %d %D %e %F %g %G %h %H %I %j %k %l %m %M %p %P", ...)
os.date("!%r %R %S %T %u %U %V %w %W %x %X %y %Y %z %Z %n%t", ...)
os.date("!%-d %-m %_H %0e %^a %Ey %Od %-j", ...)
]], time)
end
