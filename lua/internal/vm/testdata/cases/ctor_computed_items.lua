-- A constructor of 30000 items that are not all literals keeps them in order.
local t = assert(loadstring("local x = ... return {" .. ("x, 2, "):rep(15000) .. "n = 1, ... }"))(1, "last")
assert(#t == 30002 and t[25551] == 1 and t[30000] == 2 and t[30002] == "last" and t.n == 1)
