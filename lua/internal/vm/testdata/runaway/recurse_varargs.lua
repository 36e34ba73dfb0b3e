-- Recursion in which every call has thousands of arguments.
local function pass(n, ...) return 1 + pass(n + 1, unpack({}, 1, 5000)) end
pass(1)
