-- Grenades that fall, and bounce off the floor and the walls.
local GRAVITY, FLOOR, WIDTH, FRICTION = 900, 480, 640, 0.95
local grenades = umg.group("x", "y", "vx", "vy", "bounce")

umg.on("@createWorld", function()
    for i = 1, umg.settings.entities do
        umg.spawn({ x = i % WIDTH, y = i * 7 % FLOOR, vx = i % 401 - 200, vy = -(i % 300), bounce = 0.6 + i % 35 / 100 })
    end
end)

umg.on("@tick", function(dt)
    for _, ent in ipairs(grenades) do
        ent.vy = ent.vy + GRAVITY * dt
        ent.x = ent.x + ent.vx * dt
        ent.y = ent.y + ent.vy * dt
        if ent.y > FLOOR then
            ent.y = FLOOR
            ent.vy = -ent.vy * ent.bounce
            ent.vx = ent.vx * FRICTION
        end
        if ent.x < 0 or ent.x > WIDTH then
            ent.x = math.max(0, math.min(WIDTH, ent.x))
            ent.vx = -ent.vx
        end
    end
end)

umg.on("@quit", function()
    local sum = 0
    for _, ent in ipairs(grenades) do
        sum = sum + ent.x + ent.y
    end
    print(('{"sum":%.2f}'):format(sum))
end)
