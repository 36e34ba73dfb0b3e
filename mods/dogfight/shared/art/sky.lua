-- What is too far off to reach: a nebula, stars, the sun and a ringed planet.

local shapes = require("shared.art.shapes")
local g = umg.graphics

local sky = {}

sky.light = { x = -0.72, y = 0.62, z = -0.2, color = { 0.75, 0.68, 0.5 }, ambient = { 0.52, 0.54, 0.7 } }

local function nebula()
    local clouds, hue = shapes.noise(90210, 2.6), shapes.noise(4242, 1.2)
    local piece = shapes.ball(24, 48, function(x, y, z)
        local band = math.exp(-5 * (y + 0.35 * x - 0.1) ^ 2)
        local thick = math.max(0, (0.33 + 0.75 * band) * (0.6 + 0.55 * clouds(x, y, z))) ^ 1.5
        local warm = math.clamp(0.45 + 1.3 * hue(x, y, z), 0, 1)
        return { 1000 * x, 1000 * y, 1000 * z },
            { 0.012 + thick * (0.03 + 0.25 * warm), 0.02 + thick * (0.23 - 0.17 * warm), 0.05 + thick * 0.29 }
    end, true)
    piece.unlit = true
    return piece
end

local function stars(seed, count, radius)
    local roll, piece = shapes.dice(seed), { glow = radius, vertices = {}, colors = {} }
    for i = 1, count do
        local x, y, z = shapes.anyDirection(roll)
        local heat = roll()
        piece.vertices[i] = { 800 * x, 800 * y, 800 * z }
        piece.colors[i] = { 1 - 0.3 * heat, 0.88, 0.7 + 0.3 * heat, 0.45 + 0.55 * roll() }
    end
    return piece
end

local function sun(color, radius)
    return { color = color, glow = radius, vertices = { { 700 * sky.light.x, 700 * sky.light.y, 700 * sky.light.z } } }
end

local function globe()
    local storms = shapes.noise(31337, 4)
    return shapes.ball(28, 44, function(x, y, z)
        local band = math.sin(13 * y + 1.2 * storms(x, y, z)) * 0.5 + 0.5
        local lit = 0.05 + 0.95 * math.clamp(0.2 + 1.1 * (-0.62 * x + 0.62 * y - 0.48 * z), 0, 1)
        return { x, y, z }, { lit * (0.72 + 0.16 * band), lit * (0.44 + 0.24 * band), 0.07 + lit * (0.25 + 0.2 * band) }
    end)
end

local function ring(inner, outer, color)
    local count, piece = 72, { color = color, unlit = true, vertices = {}, faces = {} }
    for i = 1, count do
        local x, z, j = math.cos(2 * math.pi * i / count), math.sin(2 * math.pi * i / count), i % count + 1
        piece.vertices[i], piece.vertices[count + i] = { inner * x, 0, inner * z }, { outer * x, 0, outer * z }
        table.insert(piece.faces, { i, j, count + j, count + i })
    end
    return piece
end

local backdrop = g.newMesh({
    nebula(), stars(1234567, 2200, 2.1), stars(7654321, 160, 4), sun("#ff9a50", 330), sun("#ffe6b0", 90), sun("#ffffff", 45),
})
local body = globe()
body.unlit = true
local planet = g.newMesh({
    body, ring(1.35, 1.55, "#c9a98466"), ring(1.58, 1.9, "#e8cfa699"), ring(1.96, 2.08, "#b9a08a55"),
})

local ORIGIN = { x = 0, y = 0, z = 0 }
local PLANET = { x = 330, y = -130, z = 400, qx = -0.03, qz = 0.14, qw = 1 }

---Draws the sky as a camera sees it, wherever that is.
function sky.draw(camera)
    local eye = { x = 0, y = 0, z = 0, qx = camera.qx, qy = camera.qy, qz = camera.qz, qw = camera.qw, fov = camera.fov }
    g.draw3d(eye, function()
        g.mesh3d(backdrop, ORIGIN)
    end)
    g.draw3d(eye, function()
        g.mesh3d(planet, PLANET, { scale = 120 })
    end)
end

return sky
