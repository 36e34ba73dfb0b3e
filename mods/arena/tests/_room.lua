-- A run with no waves and no weapons, so that a test meets only what it spawns.
local room = {}

function room.clear(t)
    umg.storage.ending = true
    for _, name in ipairs({ "arm", "circle", "enemy" }) do
        for ent in umg.group(name) do
            ent:delete()
        end
    end
    t:flush()
    return arena.getPlayer()
end

function room.dummy(x, y)
    return umg.spawn({ x = x, y = y, team = "enemy", health = 1000, hitbox = { radius = 20 } })
end

function room.shoot(projectileType, speed, x, y)
    local player = arena.getPlayer()
    return combat.makeProjectile({ type = projectileType, from = player, direction = { x = x, y = y }, speed = speed, owner = player })
end

return room
