umg.defineEntityType("range:heavy", { projectile = { damage = 25 }, effectiveRange = { base = 900 }, drawDepth = 1 })
umg.defineEntityType("range:bare", {})
umg.defineEntityType("range:pooled", { projectile = {}, pool = 3, pierce = 5, explosive = { radius = 1, damage = 1 } })
umg.defineEntityType("range:everything", { projectile = {}, homing = { turnRate = 12 }, pierce = 2, explosive = { radius = 50, damage = 40 } })
umg.defineEntityType("range:torpedo", { projectile = {}, health = 5, hitbox = { w = 20, h = 20 } })
umg.defineEntityType("range:shedding", {
    projectile = {},
    init = function(ent)
        ent.startedAt = ent.x
        for _ = 1, 20 do
            combat.makeProjectile({ from = ent, direction = { x = 0, y = 1 } })
        end
    end,
})
