-- The ships, their rounds and the rocks. The freighter is one of a kind, and is all in its scene.

require("components")

local function part(name, centre, half, maxHp, mesh, critical)
    return {
        name = name, maxHp = maxHp, critical = critical, meshSuffixes = { mesh },
        cx = centre[1], cy = centre[2], cz = centre[3], hx = half[1], hy = half[2], hz = half[3],
    }
end

---The parts that every fighting ship has. Each is given as a centre, half-extents and hit points.
local function airframe(body, cockpit, wing, engines, ...)
    return { defs = {
        part("body", body[1], body[2], body[3], "Hull", true),
        part("cockpit", cockpit[1], cockpit[2], cockpit[3], "Nose", true),
        part("leftWing", { -wing[1][1], wing[1][2], wing[1][3] }, wing[2], wing[3], "WingL"),
        part("rightWing", wing[1], wing[2], wing[3], "WingR"),
        part("engines", engines[1], engines[2], engines[3], "Engines"),
        ...
    } }
end

umg.defineEntityType("kestrel", {
    title = "Kestrel", team = "convoy", Model = { name = "kestrel" }, Player = {}, Pilot = {},
    Flight = { speed = 68, turnRate = 1.55 },
    Guns = { interval = 0.11, speed = 600, damage = 10, span = 6.7, cone = 0.13, spread = 0.028 },
    Parts = airframe(
        { { 0, 0, -0.5 }, { 1.5, 1, 2.5 }, 140 },
        { { 0, 0.2, 4.5 }, { 1.2, 1, 2.5 }, 100 },
        { { 4.2, -0.2, -1 }, { 2.7, 0.6, 2.4 }, 45 },
        { { 0, 0, -4.2 }, { 1.7, 0.9, 1.2 }, 70 }),
})

local RAIDER_MODEL = { name = "raider", scale = 1.3 }
local RAIDER = airframe(
    { { 0, 0, -0.6 }, { 3, 2.8, 4.6 }, 100 },
    { { 0, 0, 6.6 }, { 2.2, 2, 2.6 }, 80 },
    { { 8, 0.3, 0.6 }, { 5, 2.4, 5.2 }, 20 },
    { { 0, 0, -6.8 }, { 2, 2, 1.6 }, 30 })

umg.defineEntityType("raider", {
    title = "Raider", team = "raiders", bounty = 100, Model = RAIDER_MODEL, Parts = RAIDER, Pilot = {},
    Flight = { speed = 56, turnRate = 0.95 },
    Guns = { span = 4, spread = 0.035 },
})

umg.defineEntityType("ace", {
    title = "Raider ace", team = "raiders", bounty = 250, Model = RAIDER_MODEL, Parts = RAIDER, Pilot = {},
    Flight = { speed = 78, turnRate = 1.4 },
    Guns = { span = 4, interval = 0.2, speed = 440, spread = 0.03 },
})

umg.defineEntityType("bomber", {
    title = "Cargo breaker", team = "raiders", bounty = 200, Model = { name = "bomber" }, Pilot = { huntsCargo = true },
    Flight = { speed = 44, turnRate = 0.6 },
    Guns = { span = 13, interval = 0.4, speed = 200, damage = 8 },
    Parts = airframe(
        { { 0, 0, -1 }, { 4, 3, 6 }, 190 },
        { { 0, 0, 8 }, { 3, 2.3, 3 }, 130 },
        { { 9.3, 0, -1 }, { 5.3, 1.8, 5.5 }, 50 },
        { { 0, 0, -8.7 }, { 3.7, 1.8, 1.7 }, 70 }),
})

umg.defineEntityType("corvette", {
    title = "Corvette Red Ledger", team = "raiders", bounty = 1500, Model = { name = "corvette" }, Pilot = { huntsCargo = true },
    Flight = { speed = 24, turnRate = 0.25 },
    Guns = { span = 34, interval = 0.55, speed = 240, damage = 10, cone = 0.4 },
    Turrets = { parts = { "foreTurret", "aftTurret", "keelTurret" } },
    Parts = airframe(
        { { 0, 0, -3 }, { 13, 9, 27 }, 1100 },
        { { 0, 0, 36 }, { 8, 5.5, 12 }, 700 },
        { { 25, 0, -4 }, { 12, 3, 18 }, 260 },
        { { 0, 0, -35.5 }, { 11, 5, 5.5 }, 300 },
        part("foreTurret", { 0, 12.5, 8 }, { 5.5, 4, 6 }, 80, "TurretA"),
        part("aftTurret", { 0, 12.5, -16 }, { 5.5, 4, 6 }, 80, "TurretB"),
        part("keelTurret", { 0, -12.5, -4 }, { 5.5, 4, 6 }, 80, "TurretC")),
})

umg.defineEntityType("rock", {
    init = function(rock)
        local half = 0.72 * rock.Model.scale
        rock.Motion6DOF = { pitch = 0.2 * math.random() - 0.1, yaw = 0.2 * math.random() - 0.1 }
        rock.Parts = { defs = { part("body", { 0, 0, 0 }, { half, half, half }, 1e9) } }
    end,
})

umg.defineEntityType("missile", { Model = { name = "missile" }, Missile = { damage = 75, turnRate = 3.2, range = 1300 } })
