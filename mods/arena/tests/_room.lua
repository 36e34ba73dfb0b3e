-- A run with no waves and no weapons, so that a test meets only what it spawns.
local room = {}

function room.clear(t)
    t:flush()
    for _, name in ipairs({ "directsWaves", "arm", "circle", "enemy" }) do
        for ent in umg.group(name) do
            ent:delete()
        end
    end
    t:flush()
    arena.getPlayer().wizard.levels = {}
    return arena.getPlayer()
end

function room.dummy(x, y)
    return umg.spawn({ x = x, y = y, team = "enemy", health = 1000, hitbox = { radius = 20 } })
end

function room.shoot(projectileType, speed, x, y)
    local player = arena.getPlayer()
    return combat.makeProjectile({ type = projectileType, from = player, direction = { x = x, y = y }, speed = speed, owner = player })
end

function room.dropGems(count)
    for _ = 1, count do
        umg.spawn("arena:gem", { x = 80, y = 0, vx = 0, vy = 0 })
    end
end

function room.shows(t, text)
    return #t:draw("text", text) > 0
end

return room
