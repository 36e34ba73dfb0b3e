-- An error handler that overflows the stack as well.
local function dive() return 1 + dive() end
assert(xpcall(dive, dive))
