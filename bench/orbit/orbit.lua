-- Blades that circle the player, swing in and out, and face the way they move.
local sin, cos, TAU = math.sin, math.cos, 2 * math.pi
local blades = umg.group("x", "y", "rot", "orbit")
local config = { swing = 12, breath = 3 }
local player
local time = 0

-- The peer has plain tables, and nothing to declare.
if components then
    components.define("orbit", { angle = "number", radius = "number", speed = "number" })
end

umg.on("@createWorld", function()
    for i = 1, umg.settings.entities do
        umg.spawn({ x = 0, y = 0, rot = 0, orbit = { angle = i % 628 / 100, radius = 40 + i % 200, speed = 1 + i % 5 } })
    end
    player = { x = 320, y = 240 }
    player = umg.exists and umg.spawn(player) or player
end)

umg.on("@tick", function(dt)
    time = time + dt
    player.x = player.x + 30 * dt
    for _, ent in ipairs(blades) do
        local orbit = ent.orbit
        local angle = (orbit.angle + orbit.speed * dt) % TAU
        local radius = orbit.radius + sin(time * config.breath) * config.swing
        orbit.angle = angle
        ent.x = player.x + cos(angle) * radius
        ent.y = player.y + sin(angle) * radius
        ent.rot = angle + TAU / 4
    end
end)

umg.on("@quit", function()
    local sum = 0
    for _, ent in ipairs(blades) do
        sum = sum + ent.x + ent.y + ent.rot
    end
    print(('{"sum":%.2f}'):format(sum))
end)
