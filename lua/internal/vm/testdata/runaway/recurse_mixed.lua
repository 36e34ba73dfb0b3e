-- Deep recursion through a metamethod, inside each of many pcalls.
local t = setmetatable({}, {
  __index = function(t, depth)
    if depth > 0 then return t[depth - 1] end
    error(select(2, pcall(function() return t[200] end)), 0)
  end,
})
return t[200]
