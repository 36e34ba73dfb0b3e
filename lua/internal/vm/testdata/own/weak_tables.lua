local function count(t)
  local n = 0
  for _ in pairs(t) do n = n + 1 end
  return n
end

local kept = {}
local keys, values = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "v" })
local function fill()
  keys[kept], keys[{}], keys.name = 1, 2, {}
  values.kept, values.lost, values.text, values.number = kept, function() return kept end, "text", 4
  local cycle = {}
  keys[cycle] = { cycle }
end
fill()

-- Go's collector has no say.
for _ = 1, 20 do local _ = ("x"):rep(1e6) end
collectgarbage("step")
collectgarbage("count")
assert(count(keys) == 4 and count(values) == 4)

collectgarbage("collect")
assert(count(keys) == 2 and keys[kept] == 1 and keys.name, "a value that leads back to its key does not keep it")
assert(count(values) == 3 and values.kept == kept and not values.lost)

-- A suspended coroutine keeps its locals and its varargs.
local co = coroutine.wrap(function(...)
  local own = {}
  values.own, values.given = own, ...
  coroutine.yield()
  return own, ...
end)
;(function() co({}) end)()
collectgarbage()
local own, given = co()
assert(values.own == own and values.given == given)
