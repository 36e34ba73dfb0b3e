-- A metamethod never returns.
return setmetatable({}, { __concat = function() repeat until false end }) .. "x"
