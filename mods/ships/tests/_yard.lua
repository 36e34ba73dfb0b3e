-- Builds the ships that the tests shoot at.
local yard = {}

function yard.parts()
    return { defs = {
        { name = "body", hx = 1, hy = 1, hz = 4, maxHp = 100, critical = true, meshSuffixes = { "Hull" } },
        { name = "leftWing", cx = -3, hx = 2, hy = 0.5, hz = 2, maxHp = 30, meshSuffixes = { "WingL", "GunL" } },
        { name = "rightWing", cx = 3, hx = 2, hy = 0.5, hz = 2, maxHp = 30, meshSuffixes = { "WingR" } },
        { name = "engines", cz = -5, hx = 1, hy = 1, hz = 1, maxHp = 20 },
    } }
end

---Spawns a ship with these components, at the origin unless they say otherwise.
function yard.ship(extra)
    local all = { Transform6DOF = {}, Parts = yard.parts() }
    for name, value in pairs(extra or {}) do
        all[name] = value
    end
    return umg.spawn(all)
end

return yard
