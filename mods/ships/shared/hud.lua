-- Showing the state of a ship's parts.

local g = umg.graphics

---@class ships.PartStatus
---@field name string
---@field hp number never below 0, and 0 once it is destroyed
---@field maxHp number
---@field critical boolean
---@field destroyed boolean

---Lists a ship's parts, in the order of its defs.
---@param ship umg.Entity
---@return ships.PartStatus[]
function ships.partStatus(ship)
    local list, parts = {}, ship.Parts
    for at, def in ipairs(parts.defs) do
        local destroyed = parts.destroyed[at]
        list[at] = {
            name = def.name, maxHp = def.maxHp, critical = def.critical, destroyed = destroyed,
            hp = destroyed and 0 or math.max(0, parts.hp[at]),
        }
    end
    return list
end

---Returns the colour for a part: from green through yellow to red, or grey once it is gone.
---@param part ships.PartStatus
---@return number r, number g, number b
function ships.partColor(part)
    if part.destroyed then
        return 0.42, 0.42, 0.48
    end
    local share = math.min(1, part.hp / part.maxHp)
    return math.min(1, 1.7 - 1.4 * share), math.min(0.92, 0.2 + 1.2 * share), 0.25 + 0.35 * share * share
end

---Returns the middle of a ship's boxes as seen from above, and their widest span.
local function plan(defs)
    local left, right, tail, nose = math.huge, -math.huge, math.huge, -math.huge
    for _, def in ipairs(defs) do
        left, right = math.min(left, def.cx - def.hx), math.max(right, def.cx + def.hx)
        tail, nose = math.min(tail, def.cz - def.hz), math.max(nose, def.cz + def.hz)
    end
    return (left + right) / 2, (tail + nose) / 2, math.max(right - left, nose - tail, 1e-9)
end

---Draws a ship's boxes from above, nose up, each in its `ships.partColor`.
---@param ship umg.Entity
---@param x number the middle of the diagram
---@param y number
---@param size number the side of the square that it fits in
function ships.drawParts(ship, x, y, size)
    local defs = ship.Parts.defs
    local midX, midZ, span = plan(defs)
    local scale = size / span
    g.push()
    g.setLineWidth(1)
    for at, part in ipairs(ships.partStatus(ship)) do
        local def, red, green, blue = defs[at], ships.partColor(part)
        local left, top = x + (def.cx - def.hx - midX) * scale + 1, y - (def.cz + def.hz - midZ) * scale + 1
        local width, height = math.max(1, 2 * def.hx * scale - 2), math.max(1, 2 * def.hz * scale - 2)
        g.setColor(red, green, blue, part.destroyed and 0 or 0.4)
        g.rectangle("fill", left, top, width, height)
        g.setColor(red, green, blue, part.destroyed and 0.5 or 1)
        g.rectangle("line", left, top, width, height)
    end
    g.pop()
end
