-- Runs fn in a coroutine, answers each yield with answer(...), and counts them.
local function drive(answer, fn)
  local co, yields = coroutine.create(fn), -1
  local function step(ok, ...)
    assert(ok, ...)
    yields = yields + 1
    if coroutine.status(co) == "dead" then return ... end
    return step(coroutine.resume(co, answer(...)))
  end
  return step(coroutine.resume(co)), yields
end

local list = { 3, 1, 2 }
local _, yields = drive(function(a, b) return a > b end, function() table.sort(list, coroutine.yield) end)
assert(table.concat(list) == "321" and yields >= 2)

assert(drive(string.upper, function() return (("abc"):gsub(".", coroutine.yield)) end) == "ABC")
assert(drive(string.upper, function() return table.foreach({ x = 1 }, coroutine.yield) end) == "X")
assert(drive(function() return "text" end, function() return tostring(setmetatable({}, { __tostring = coroutine.yield })) end) == "text")

local pieces = { "return ", "4", "2" }
assert(drive(function() return table.remove(pieces, 1) end, function() return load(coroutine.yield)() end) == 42)

-- An error after the yield still reaches the pcall outside the library function.
assert(drive(print, function()
  return select(2, pcall(string.gsub, "a", ".", function() coroutine.yield() error("late", 0) end))
end) == "late")
