-- Required before it is loaded by itself; a second run would register the name twice.
local Set = require("_internal.class")("objects:Set")

function Set:init() self.places = {} end

function Set:add(item)
    if self.places[item] then return end
    table.insert(self, item)
    self.places[item] = #self
end

function Set:remove(item)
    local place, last = self.places[item], self[#self]
    self[place], self.places[last] = last, place
    self[#self], self.places[item] = nil, nil
end

return Set
