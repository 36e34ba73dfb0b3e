-- LuaJIT libraries ask for its standard modules by name.
assert(require("bit") == bit and require("string") == string)
local t = require("table.new")(8, 0)
t[1] = true
require("table.clear")(t)
assert(next(t) == nil)
assert(not pcall(require, "ffi") and not pcall(require, "io"))
