-- The upgrades that are not weapons.
local add = require("shared.upgrades").add

add({
    id = "boots", title = "Winged boots", description = "Move 10% faster.", icon = "boots",
    apply = function(player, level) player.speedScale = 1 + 0.1 * level end,
})

add({
    id = "hourglass", title = "Hourglass", description = "Every weapon fires 12% more often.", icon = "hourglass",
    apply = function(player, level) player.haste = 1 + 0.12 * level end,
})

add({
    id = "magnet", title = "Lodestone", description = "Draw in gems from further away.", icon = "magnet", maxLevel = 3,
    apply = function(player) player.magnetRadius = player.magnetRadius + 70 end,
})

add({
    id = "heart", title = "Stout heart", description = "Gain 20 maximum health, and heal 50.", icon = "heart", maxLevel = 20,
    apply = function(player)
        player.maxHealth = player.maxHealth + 20
        combat.heal(player, 50)
    end,
})
