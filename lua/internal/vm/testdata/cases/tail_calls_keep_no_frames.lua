local callable = setmetatable({}, { __call = function(self, n, ...)
  if n == 0 then return ... end
  return self(n - 1, ...)
end })
assert(select(2, callable(30000, "a", "b")) == "b")
assert(coroutine.wrap(function() return callable(30000, "c") end)() == "c")
