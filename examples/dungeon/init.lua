umg.defineEntityType("hero", {
    vx = 0, vy = 0, hitbox = { radius = 5 }, health = 10, team = "heroes",
    input = {}, cameraTarget = {},
    weapon = { projectileType = "dungeon:spark", damage = 1, speed = 200, fireRateMs = 250 },
})
umg.defineEntityType("spark", { projectile = {}, circle = { radius = 1.5, color = "gold" } })
umg.defineEntityType("slime", {
    vx = 0, vy = 0, hitbox = { radius = 5 }, health = 2, team = "monsters",
    separation = {}, contactDamage = { damage = 1 },
})

local heroes, monsters = umg.group("input"), umg.group("separation")

umg.on("@createWorld", function()
    tiles.load("level1")
    umg.graphics.setCamera(0, 0, 3)
end)

umg.on("@update", function()
    for _, hero in ipairs(heroes) do
        hero.vx, hero.vy = 80 * hero.input.moveX, 80 * hero.input.moveY
        local x, y = umg.input.getMouseWorldPosition()
        hero.rot = math.atan2(y - hero.y, x - hero.x)
        hero.weapon.aim, hero.weapon.trigger = hero.rot, hero.input.shoot
        for _, monster in ipairs(monsters) do
            if not monster.chase and combat.canSee(monster.x, monster.y, hero.x, hero.y) then
                monster.chase = { target = hero, speed = 30 }
            end
        end
    end
end)
