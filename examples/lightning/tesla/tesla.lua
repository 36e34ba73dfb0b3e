umg.defineEntityType("tesla:bolt", { projectile = {}, arc = { jumps = 5, damage = 8 }, color = "#9cf" })
umg.defineEntityType("tesla:drone", {
    team = "drones", health = 30, hitbox = { radius = 12 }, lifetime = 12, circle = { radius = 12 }, color = "#d65",
})

local tower

umg.on("@createWorld", function()
    tower = umg.spawn({
        x = 0, y = 0, team = "tower", circle = { radius = 20, lineWidth = 5 }, color = "#9cf",
        weapon = { projectileType = "tesla:bolt", fireRateMs = 250, speed = 700 },
        coil = { projectileType = "tesla:bolt" },
    })
    umg.task(function()
        while true do
            local angle = math.random() * 2 * math.pi
            local x, y = math.cos(angle), math.sin(angle)
            umg.spawn("tesla:drone", { x = 420 * x, y = 420 * y, vx = -45 * x, vy = -45 * y })
            umg.wait(0.1)
        end
    end)
end)

umg.on("@tick", function()
    local target = combat.nearest(0, 0, 400, { enemyOf = tower })
    tower.weapon.trigger = target ~= nil
    if target then
        tower.weapon.aim = math.atan2(target.y, target.x)
    end
end)

umg.on("drawHud", function() umg.graphics.print("Press E to overload the coil", 16, 16) end)
