local function endless() return 1 + endless() end
local function fail() error("first", 0) end

local ok, why = xpcall(fail, function() error("second") end)
assert(not ok and why == "error in error handling")
assert(select(2, xpcall(fail, function(e) return e .. select(2, pcall(error, "!", 0)) end)) == "first!")
assert(select(2, xpcall(endless, function(e) return e:match("stack overflow") end)) == "stack overflow", "a handler has room")

-- A handler cannot yield, and the coroutine goes on.
assert(coroutine.wrap(function() return select(2, xpcall(fail, coroutine.yield)) end)() == "error in error handling")
