-- Who is in the fight.

local roster = {
    enemies = umg.group("enemy", "Parts", "Transform6DOF"),
    CARGO = { "container1", "container2", "container3" },
}

local players, freighters = umg.group("Player"), umg.group("freighter")

local function living(ent)
    return ent and not ent:isDeleted() and ent or nil
end

---@return umg.Entity?
function roster.player()
    return living(players[1])
end

---@return umg.Entity?
function roster.freighter()
    return living(freighters[1])
end

---Lists the containers that the freighter still carries.
---@return string[]
function roster.cargo()
    local left, freighter = {}, roster.freighter()
    for _, name in ipairs(roster.CARGO) do
        if freighter and not ships.hasLost(freighter, name) then
            left[#left + 1] = name
        end
    end
    return left
end

---Returns the def of a ship's part.
function roster.part(ship, name)
    return ship.Parts.defs[ship.Parts:indexOf(name)]
end

---Returns about how far a ship reaches from its middle.
function roster.radius(ship)
    local body = ship.Parts.defs[1]
    return 1.5 * math.max(body.hx, body.hz) + 4
end

return roster
