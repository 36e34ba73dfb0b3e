-- Draws explosions, sparks and arrivals. Each is worked out from its age and its seed.

local shapes = require("shared.art.shapes")
local g = umg.graphics

local SCATTER = {}
local roll = shapes.dice(271828)
for i = 0, 63 do
    local x, y, z = shapes.anyDirection(roll)
    local reach = 0.4 + 0.6 * roll()
    SCATTER[i] = { x * reach, y * reach, z * reach }
end

---Throws streaks out to a distance. Age runs from 0 to 1.
local function sparks(at, seed, count, distance, width, age)
    local head = distance * (1 - (1 - age) ^ 2.5)
    local tail = head * (0.35 + 0.6 * age)
    for i = 1, count do
        local way = SCATTER[(seed + 5 * i) % 64]
        local x, y, z = way[1], way[2], way[3]
        g.beam3d(at.x + x * head, at.y + y * head, at.z + z * head, at.x + x * tail, at.y + y * tail, at.z + z * tail, width, 1)
    end
end

local looks = {}

function looks.fire(at, size, seed, age)
    local left, swell = 1 - age, 1 - (1 - age) ^ 4
    if age < 0.2 then
        g.setColor(1, 0.85, 0.6, 0.7 - 3.5 * age)
        g.glow3d(at.x, at.y, at.z, size * (1.2 + 3 * age))
    end
    g.setColor(1, 0.16 + 0.3 * left * left, 0.04 + 0.06 * left, 0.55 * left ^ 1.5)
    for i = 1, 7 do
        local way, out = SCATTER[(seed + 3 * i) % 64], 0.75 * size * swell
        g.glow3d(at.x + way[1] * out, at.y + way[2] * out, at.z + way[3] * out, size * (0.25 + 0.45 * swell))
    end
    g.setColor(1, 0.8, 0.4, left)
    sparks(at, seed, size > 12 and 22 or 8, 2.6 * size, 0.02 * size, age)
end

function looks.spark(at, size, seed, age)
    g.setColor(1, 0.85, 0.5, 1 - age)
    g.glow3d(at.x, at.y, at.z, size * (1 - 0.6 * age))
    sparks(at, seed, 5, 3 * size, 0.05 * size, age)
end

function looks.ember(at, size, seed, age)
    local way = SCATTER[seed % 64]
    g.setColor(1, 0.6 - 0.5 * age, 0.15, 0.8 * (1 - age) ^ 2)
    g.glow3d(at.x + 3 * age * way[1], at.y + 3 * age * way[2], at.z + 3 * age * way[3], size * (0.8 + age))
end

function looks.warp(at, size, seed, age)
    g.setColor(0.55, 0.8, 1, (1 - age) ^ 2)
    g.glow3d(at.x, at.y, at.z, size * (1 - 0.7 * age))
    sparks(at, seed, 14, 1.6 * size, 0.015 * size, age)
end

return function(ent, time)
    local blast = ent.Blast
    local age = math.clamp((time - blast.born) / blast.span, 0, 1)
    looks[blast.kind](ships.shownPose(ent), blast.size, blast.seed, age)
end
