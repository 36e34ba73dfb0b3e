-- Keeps large strings in nothing but the arguments of unfinished calls.
local page = ("x"):rep(4e6)
local function hold(n, ...) return 1 + hold(n + 1, page .. n) end
hold(1)
