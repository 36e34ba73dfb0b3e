-- Enemies that steer for the player while it is in sight, and face the way they move.
local SIGHT, PULL, TOP_SPEED = 400, 300, 120
local chasers = umg.group("x", "y", "vx", "vy", "rot")
local player = { x = 320, y = 240 }

umg.on("@createWorld", function()
    for i = 1, umg.settings.entities do
        umg.spawn({ x = i % 977, y = i * 13 % 733, vx = i % 11 - 5, vy = 3, rot = 0, side = i % 5 == 0 and "friend" or "enemy" })
    end
end)

umg.on("@tick", function(dt)
    for _, ent in ipairs(chasers) do
        local dx, dy = player.x - ent.x, player.y - ent.y
        local distance = math.sqrt(dx * dx + dy * dy)
        if ent.side == "enemy" and distance > 1 and distance < SIGHT then
            local vx, vy = ent.vx + dx / distance * PULL * dt, ent.vy + dy / distance * PULL * dt
            local scale = math.min(1, TOP_SPEED / math.sqrt(vx * vx + vy * vy))
            ent.vx, ent.vy = vx * scale, vy * scale
            ent.rot = math.atan2(vy, vx)
        end
        ent.x, ent.y = ent.x + ent.vx * dt, ent.y + ent.vy * dt
    end
end)

umg.on("@quit", function()
    local sum = 0
    for _, ent in ipairs(chasers) do
        sum = sum + ent.x + ent.y + ent.rot
    end
    print(('{"sum":%.2f}'):format(sum))
end)
