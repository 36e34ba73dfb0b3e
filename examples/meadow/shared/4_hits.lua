umg.on("damaged", { with = { "sprite" } }, function(ent)
    ent.flash = { color = "white", duration = 0.15 }
end)

umg.on("died", { with = { "sprite" } }, function(ent)
    umg.spawn({ x = ent.x, y = ent.y, corpse = true, sprite = { sheet = ent.sprite.sheet, tag = "splat" } })
end)

umg.on("animationEnded", { with = { "corpse" } }, function(corpse)
    corpse:delete()
end)

umg.on("@createWorld", function()
    for i = 1, 8 do
        local slime = umg.spawn({ x = 18 * i, y = 128, health = i > 4 and 1 or 9, sprite = { sheet = "slime", tag = "hop" } })
        umg.task(slime, function()
            umg.wait(i > 4 and 1.1 - 0.1 * i or 0.45 + 0.025 * i)
            combat.damage(slime, 1)
        end)
    end
end)
