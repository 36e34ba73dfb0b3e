-- The meshes of the ships. Each piece's name ends in the meshSuffix of the part that it belongs to.

local shapes = require("shared.art.shapes")
local hull, wing, lamps = shapes.hull, shapes.wing, shapes.lamps
local BOX, HEX, OCT, DOME = shapes.BOX, shapes.HEX, shapes.OCT, shapes.DOME

local WHITE, STEEL, IRON, BLUE, GLASS = "#e9eef5", "#9aa6b8", "#4a5264", "#2f7de1", "#ffc857"
local RED, RUST, SOOT, VIOLET, VENOM = "#e5383b", "#a8412e", "#565066", "#9d4edd", "#b6ff5c"
local BLUE_FIRE, RED_FIRE = "#5cc8ff", "#ff7a30"
local WINGS = { { -1, "WingL", "#ff4040" }, { 1, "WingR", "#40ff70" } }

local function model(name, build)
    local pieces = {}
    build(pieces)
    ships.defineModel(name, umg.graphics.newMesh(pieces))
end

local function engine(p, x, y, front, back, radius, color, fire)
    hull(p, "Engines", HEX, x, y, {
        { back, radius * 0.75, radius * 0.7, IRON }, { back + radius, radius, radius * 0.9, color }, { front, radius, radius * 0.9 },
    })
    lamps(p, "Engines", fire, radius * 1.9, { { x, y, back - radius * 0.3 } })
    lamps(p, "Engines", "#ffffff", radius * 0.8, { { x, y, back - radius * 0.3 } })
end

model("kestrel", function(p)
    hull(p, "Hull", HEX, 0, 0, { { -3, 1.5, 0.8, STEEL }, { -1.6, 1.5, 0.95, WHITE }, { 0.2, 1.4, 0.95 }, { 2, 1.2, 0.85 } })
    hull(p, "Nose", HEX, 0, 0, { { 2, 1.2, 0.85, WHITE }, { 4.6, 0.8, 0.55, BLUE }, { 7.5, 0.1, 0.08, lift = -0.3 } })
    hull(p, "Nose", DOME, 0, 0.9, { { 0.4, 0.4, 0.1, GLASS }, { 1.8, 0.62, 0.7 }, { 4.2, 0.3, 0.08, lift = -0.3 } })
    for _, w in ipairs(WINGS) do
        local side, name, lamp = w[1], w[2], w[3]
        wing(p, name, side, {
            { 1.45, 0, 2, -2.9, 0.35, WHITE }, { 3.4, -0.15, 0.3, -2.9, 0.28 },
            { 5.2, -0.3, -0.8, -3.1, 0.2, BLUE }, { 6.5, -0.4, -1.7, -3.3, 0.12 },
        })
        hull(p, name, HEX, side * 6.7, -0.4, { { -3.6, 0.25, 0.25, STEEL }, { -1, 0.25, 0.25, IRON }, { 1.2, 0.1, 0.1 } })
        lamps(p, name, lamp, 0.55, { { side * 6.7, -0.4, -3.8 } })
        wing(p, "Engines", side, {
            { 1.1, 0.7, -2.4, -4.8, 0.14, WHITE }, { 1.7, 1.8, -3.7, -5.2, 0.1, BLUE }, { 2.1, 2.5, -4.6, -5.5, 0.06 },
        })
        engine(p, side * 0.85, 0, -3, -5.4, 0.8, STEEL, BLUE_FIRE)
    end
end)

model("raider", function(p)
    hull(p, "Hull", HEX, 0, 0, { { -4, 1.8, 1.5, SOOT }, { -1, 2.4, 1.9, RED }, { 3, 1.9, 1.5 } })
    hull(p, "Nose", HEX, 0, 0, { { 3, 1.9, 1.5, SOOT }, { 4.4, 1.5, 1.2, VENOM }, { 5.8, 0.9, 0.6, SOOT }, { 7.5, 0.1, 0.1 } })
    engine(p, 0, 0, -4, -6.5, 1.6, RUST, RED_FIRE)
    for _, w in ipairs(WINGS) do
        local side, name = w[1], w[2]
        wing(p, name, side, {
            { 2.2, 0, 1.5, -4, 0.7, SOOT }, { 5.5, 0.9, 1.8, -3.4, 0.55, RED },
            { 8.6, 0.5, 4, -1.5, 0.4, WHITE }, { 9.8, -1.6, 8, 3, 0.15 },
        })
        lamps(p, name, RED, 1.1, { { side * 9.8, -1.6, 8 } })
    end
end)

model("bomber", function(p)
    hull(p, "Hull", OCT, 0, 0, { { -7, 3.6, 2.4, SOOT }, { -3, 4, 3, VIOLET }, { 1, 4, 3, SOOT }, { 5, 3.2, 2.5 } })
    hull(p, "Nose", OCT, 0, 0, { { 5, 3.2, 2.5, VENOM }, { 7, 2.6, 1.8, VIOLET }, { 11, 1, 0.5, lift = -0.8 } })
    for _, w in ipairs(WINGS) do
        local side, name = w[1], w[2]
        wing(p, name, side, { { 4, 0, 4, -6, 1, VIOLET }, { 8, 0, 2, -6, 0.9, SOOT }, { 11.5, 0, 0.5, -6, 0.7 } })
        hull(p, name, HEX, side * 13, 0, { { -7, 1.1, 1.1, SOOT }, { -4, 1.6, 1.8, VIOLET }, { 2, 1.6, 1.8, WHITE }, { 5.5, 0.2, 0.2 } })
        engine(p, side * 1.9, 0, -7, -10.5, 1.8, SOOT, "#e060ff")
    end
end)

model("freighter", function(p)
    local spine = {}
    for i = 0, 9 do
        spine[i + 1] = { -45 + 10 * i, 5, 5, i % 3 == 0 and IRON or STEEL }
    end
    hull(p, "Hull", OCT, 0, 0, spine)
    hull(p, "Bridge", OCT, 0, 0, {
        { 45, 6, 6, IRON }, { 49, 12, 9, WHITE }, { 56, 12, 9, BLUE }, { 59, 12, 9, WHITE },
        { 64, 10, 7, GLASS }, { 67, 8, 5, WHITE }, { 73, 4, 2 },
    })
    hull(p, "Engines", OCT, 0, 0, {
        { -62, 16, 9, WHITE }, { -56, 16, 9, BLUE }, { -53, 16, 9, WHITE }, { -49, 14, 8, IRON }, { -45, 6, 6 },
    })
    for x = -10, 10, 10 do
        engine(p, x, 0, -62, -71, 4.6, STEEL, BLUE_FIRE)
    end
    for i, color in ipairs({ "#f4a623", "#2ec4b6", "#ef6f9b" }) do
        local name, z = "Cargo" .. string.char(64 + i), 60 - 30 * i
        hull(p, name, OCT, 0, -13, {
            { z - 12, 13, 8, IRON }, { z - 10, 13, 8, color }, { z - 1.5, 13, 8, WHITE },
            { z + 1.5, 13, 8, color }, { z + 10, 13, 8, IRON }, { z + 12, 13, 8 },
        })
        lamps(p, name, color, 2.5, { { -13.5, -13, z }, { 13.5, -13, z } })
    end
    lamps(p, "Hull", "#ffffff", 1.6, { { 0, 5.5, -30 }, { 0, 5.5, 0 }, { 0, 5.5, 30 } })
end)

model("corvette", function(p)
    hull(p, "Hull", HEX, 0, 0, {
        { -30, 11, 8, SOOT }, { -18, 13, 9, RED }, { -12, 13, 9, SOOT }, { 2, 13, 9 }, { 14, 12, 8, RUST }, { 24, 10, 7 },
    })
    hull(p, "Nose", HEX, 0, 0, { { 24, 10, 7, SOOT }, { 32, 8, 5.5, VENOM }, { 35, 7, 4.5, RED }, { 52, 0.6, 0.4 } })
    for _, w in ipairs(WINGS) do
        local side, name = w[1], w[2]
        wing(p, name, side, {
            { 13, 0, 8, -24, 2.6, SOOT }, { 22, 1, 4, -24, 2.2, RED }, { 32, 0, 12, -16, 1.8, WHITE }, { 38, -4, 26, 6, 0.5 },
        })
        lamps(p, name, RED, 3.5, { { side * 38, -4, 26 } })
        engine(p, side * 5.5, 0, -30, -41, 5.2, RUST, RED_FIRE)
    end
    for _, turret in ipairs({ { "TurretA", 12.5, 8 }, { "TurretB", 12.5, -16 }, { "TurretC", -12.5, -4 } }) do
        local name, y, z = turret[1], turret[2], turret[3]
        hull(p, name, OCT, 0, y, { { z - 5, 3, 2.4, IRON }, { z - 3, 5, 3.5, GLASS }, { z + 3, 5, 3.5, IRON }, { z + 5, 3, 2.4 } })
        hull(p, name, BOX, 0, y, { { z + 5, 1.6, 0.6, STEEL }, { z + 11, 1.6, 0.6 } })
    end
end)

model("missile", function(p)
    hull(p, "", HEX, 0, 0, { { -1.5, 0.5, 0.5, IRON }, { -0.8, 0.3, 0.3, WHITE }, { 1, 0.3, 0.3, RED }, { 1.8, 0.03, 0.03 } })
end)

for i = 1, 3 do
    model("rock" .. i, function(p)
        local lumps, stains = shapes.noise(1000 * i + 7, 2.4), shapes.noise(77 * i, 3)
        local rock = shapes.ball(7, 10, function(x, y, z)
            local r, shade = 1 + 0.3 * lumps(x, y, z), 0.55 + 0.12 * stains(x, y, z)
            return { x * r, y * r, z * r }, { shade, shade * 0.88, shade * 0.8 }
        end)
        local triangles = {} -- lumps bend the four-sided faces
        for _, f in ipairs(rock.faces) do
            table.insert(triangles, { f[1], f[2], f[3] })
            table.insert(triangles, { f[1], f[3], f[4] })
        end
        p[1], rock.faces = rock, triangles
    end)
end
