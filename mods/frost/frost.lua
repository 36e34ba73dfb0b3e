-- Changes the arena without touching its files.

-- A new weapon, which the player starts with.
umg.defineEntityType("frost:shard", { projectile = {}, image = "shard", pierce = 2, chills = 2 })
arena.addWeapon({
    id = "shards", title = "Ice shards", description = "Slows what it hits for two seconds.", icon = "shard",
    weapon = { projectileType = "frost:shard", fireRateMs = 900, damage = 6, speed = 560, count = 3, spread = 0.5 },
})
umg.on("arena:runStarted", function() arena.grant("shards") end)

-- Being chilled is one component, and all its effects are projected from it, so they go when it goes.
components.define("chilled", { thawsAt = "number" })
components.project("chilled", "speedScale", umg.settings.slow)
components.project("chilled", "fireRateScale", umg.settings.slow)
components.project("chilled", "color", "#80c8ff", { priority = 5 })

-- Whether shards fail to chill the target.
umg.defineQuestion("frost:isImmune", "or", { "target: entity" })
-- A chill may have worn off.
umg.defineEvent("frost:thaw", { "target: entity" })

umg.on("projectileHit", { with = { "chills" } }, function(shard, target)
    if not umg.ask("frost:isImmune", target) then
        target.chilled = { thawsAt = umg.getWorldTime() + shard.chills }
        umg.after(shard.chills, "frost:thaw", target)
    end
end)

umg.on("frost:thaw", function(target)
    -- A later hit has a later call of its own.
    if target.chilled and target.chilled.thawsAt < umg.getWorldTime() + 0.001 then
        target.chilled = nil
    end
end)

-- A patch to one of the arena's enemies: skeletons feel no cold.
umg.on("@newEntityType", function(definition, name)
    if name == "arena:skeleton" then
        definition.coldBlooded = true
    end
end)
umg.answer("frost:isImmune", { with = { "coldBlooded" } }, function() return true end)
