-- Runes mark every shot that a wizard fires. What a mark does, and what two do together, is all projection.
local upgrades = require("shared.upgrades")

local RUNES = {
    { id = "emberRune", title = "Ember rune", description = "Your shots burst into flame." },
    { id = "stormRune", title = "Storm rune", description = "Your shots pass through enemies. With Ember, each hit bursts." },
    { id = "hunterRune", title = "Hunter rune", description = "Your shots seek. With Ember they are comets; with Storm they leap." },
}

components.project("emberRune", "explosive", { radius = 48, damage = 10, minFalloff = 0.5 })
components.project("emberRune", "color", "#ffa050")
components.project("stormRune", "pierce", 4)
components.project("hunterRune", "homing", { turnRate = 5 })

components.project(umg.group("emberRune", "stormRune"), "thunderous")
components.project(umg.group("emberRune", "hunterRune"), "explosive", { radius = 76, damage = 18, minFalloff = 0.5 }, { priority = 1 })
components.project(umg.group("emberRune", "hunterRune"), "scale", 1.5)
components.project(umg.group("stormRune", "hunterRune"), "bounces", 2)

umg.on("projectileHit", { with = { "thunderous" } }, function(shot, target)
    combat.explode({ x = target.x, y = target.y, radius = 36, damage = 8, owner = shot.projectile.owner })
end)

for _, rune in ipairs(RUNES) do
    upgrades.add(table.shallowCopy(rune, { icon = rune.id, maxLevel = 1, apply = function() end }))
end

umg.on("weaponFired", { with = { "arm" } }, function(arm, shot)
    local levels = arm.attachedTo and arm.attachedTo.wizard.levels or {}
    for _, rune in ipairs(RUNES) do
        if levels[rune.id] then
            shot[rune.id] = true
        end
    end
end)
