-- Builds the pieces of a mesh by stretching a skin over a row of outlines.

local shapes = {}

-- Outlines of a hull, each within a square from -1 to 1.
shapes.BOX = { { -1, 1 }, { 1, 1 }, { 1, -1 }, { -1, -1 } }
shapes.HEX = { { -0.5, 1 }, { 0.5, 1 }, { 1, 0 }, { 0.5, -1 }, { -0.5, -1 }, { -1, 0 } }
shapes.OCT = { { -0.6, 1 }, { 0.6, 1 }, { 1, 0.6 }, { 1, -0.6 }, { 0.6, -1 }, { -0.6, -1 }, { -1, -0.6 }, { -1, 0.6 } }
shapes.DOME = { { -0.45, 1 }, { 0.45, 1 }, { 1, 0 }, { -1, 0 } }

local function middle(points)
    local x, y, z = 0, 0, 0
    for _, p in ipairs(points) do
        x, y, z = x + p[1], y + p[2], z + p[3]
    end
    return { x / #points, y / #points, z / #points }
end

---Adds a face to a convex piece, turned away from the piece's middle.
local function addFace(piece, inside, face)
    local v = piece.vertices
    local a, b, c = v[face[1]], v[face[2]], v[face[3]]
    local ux, uy, uz, wx, wy, wz = b[1] - a[1], b[2] - a[2], b[3] - a[3], c[1] - a[1], c[2] - a[2], c[3] - a[3]
    local outward = (uy * wz - uz * wy) * (a[1] - inside[1]) + (uz * wx - ux * wz) * (a[2] - inside[2])
        + (ux * wy - uy * wx) * (a[3] - inside[3])
    local turned = {}
    for i = 1, #face do
        turned[i] = face[outward >= 0 and i or #face + 1 - i]
    end
    table.insert(piece.faces, turned)
end

---Joins each ring to the next. A ring's colour starts at it, and lasts until another is given.
local function loft(pieces, name, rings)
    local color
    for i = 1, #rings - 1 do
        color = rings[i].color or color
        local count, first, last = #rings[i], {}, {}
        local piece = { name = name, color = color, vertices = {}, faces = {} }
        for k = 1, count do
            piece.vertices[k], piece.vertices[count + k], first[k], last[k] = rings[i][k], rings[i + 1][k], k, count + k
        end
        local inside = middle(piece.vertices)
        for k = 1, count do
            addFace(piece, inside, { k, k % count + 1, count + k % count + 1, count + k })
        end
        if i == 1 then
            addFace(piece, inside, first)
        end
        if i == #rings - 1 then
            addFace(piece, inside, last)
        end
        table.insert(pieces, piece)
    end
end

---Adds a hull along z, about the line through x and y. A section is { z, halfWidth, halfHeight, color?, lift? }.
function shapes.hull(pieces, name, outline, x, y, sections)
    local rings = {}
    for i, s in ipairs(sections) do
        rings[i] = { color = s[4] }
        for k, p in ipairs(outline) do
            rings[i][k] = { x + p[1] * s[2], y + (s.lift or 0) + p[2] * s[3], s[1] }
        end
    end
    loft(pieces, name, rings)
end

---Adds a wing on the side -1 or 1. A rib is { x, y, front, back, halfThickness, color? }.
function shapes.wing(pieces, name, side, ribs)
    local rings = {}
    for i, r in ipairs(ribs) do
        local from, to = ribs[math.max(i - 1, 1)], ribs[math.min(i + 1, #ribs)]
        local slope = math.atan2(to[2] - from[2], to[1] - from[1])
        local x, y, ridge = side * r[1], r[2], 0.6 * r[4] + 0.4 * r[3]
        local upX, upY = -side * math.sin(slope) * r[5], math.cos(slope) * r[5]
        rings[i] = { { x, y, r[3] }, { x + upX, y + upY, ridge }, { x, y, r[4] }, { x - upX, y - upY, ridge }, color = r[6] }
    end
    loft(pieces, name, rings)
end

---Adds lamps, each { x, y, z }.
function shapes.lamps(pieces, name, color, radius, points)
    table.insert(pieces, { name = name, color = color, glow = radius, vertices = points })
end

---Returns the direction for a longitude, and an angle down from the north pole.
function shapes.direction(around, down)
    return math.sin(down) * math.cos(around), math.cos(down), math.sin(down) * math.sin(around)
end

---Returns a ball as one piece. `place(x, y, z)` gives the point and the colour for a direction.
---One that is `hollow` is seen from inside.
function shapes.ball(rows, columns, place, hollow)
    local piece = { vertices = {}, colors = {}, faces = {} }
    for row = 0, rows do
        for column = 1, columns do
            local at = row * columns + column
            piece.vertices[at], piece.colors[at] = place(shapes.direction(2 * math.pi * column / columns, math.pi * row / rows))
            if row < rows then
                local beside = row * columns + column % columns + 1
                table.insert(piece.faces, hollow and { at, at + columns, beside + columns, beside }
                    or { at, beside, beside + columns, at + columns })
            end
        end
    end
    return piece
end

---Returns a generator of numbers from 0 to 1, so that the art is the same whatever the game's seed.
function shapes.dice(seed)
    return function()
        seed = seed * 48271 % 2147483647
        return seed / 2147483647
    end
end

---Returns a direction, any being as likely.
function shapes.anyDirection(roll)
    return shapes.direction(2 * math.pi * roll(), math.acos(2 * roll() - 1))
end

---Returns smooth noise from about -1 to 1, whose features are about 1 / frequency across.
function shapes.noise(seed, frequency)
    local roll, waves = shapes.dice(seed), {}
    for i = 1, 6 do
        local x, y, z = shapes.anyDirection(roll)
        local k = frequency * (0.7 + 0.45 * i)
        waves[i] = { x * k, y * k, z * k, 7 * roll() }
    end
    return function(x, y, z)
        local sum = 0
        for i, w in ipairs(waves) do
            sum = sum + math.sin(w[1] * x + w[2] * y + w[3] * z + w[4]) / (1 + 0.4 * i)
        end
        return sum / 2
    end
end

return shapes
