-- Weapons that are nothing but the combat module's components.
local addWeapon = require("shared.arms").addWeapon

umg.defineEntityType("arena:bolt", { projectile = {}, image = "bolt", effectiveRange = { base = 680 }, knockback = 8, additive = true })
addWeapon({
    id = "wand", title = "Wand", description = "Quick bolts at the nearest enemy.", icon = "bolt",
    weapon = { projectileType = "arena:bolt", fireRateMs = 170, damage = 11, speed = 720 },
})

umg.defineEntityType("arena:pellet", {
    projectile = {}, image = "pellet", effectiveRange = { base = 380 }, knockback = 22, additive = true, pool = 400,
})
addWeapon({
    id = "scatter", title = "Scatter charm", description = "A close fan of sparks that throws enemies back.", icon = "pellet",
    weapon = { projectileType = "arena:pellet", fireRateMs = 800, damage = 7, speed = 640, count = 11, spread = 0.9 },
})

umg.defineEntityType("arena:lance", {
    projectile = {}, image = "lance", pierce = 20, effectiveRange = { base = 900 }, hitbox = { radius = 12 },
})
addWeapon({
    id = "lance", title = "Lance", description = "Runs through twenty enemies in a row.", icon = "lance",
    weapon = { projectileType = "arena:lance", fireRateMs = 900, damage = 24, speed = 900 },
})

umg.defineEntityType("arena:seeker", {
    projectile = {}, image = "seeker", homing = { turnRate = 7 }, effectiveRange = { base = 1000 },
    particles = { rate = 45, lifetime = 0.35, speed = 15, size = 7, endSize = 1, color = "#ff9c3a", additive = true },
})
addWeapon({
    id = "seeker", title = "Seekers", description = "Missiles that find their own way.", icon = "seeker",
    weapon = { projectileType = "arena:seeker", fireRateMs = 1000, damage = 17, speed = 380, count = 5, spread = 2 },
})

umg.defineEntityType("arena:bomb", {
    projectile = {}, image = "bomb", effectiveRange = { base = 300 }, hitbox = { radius = 9 }, knockback = 55,
    explosive = { radius = 130, damage = 34, minFalloff = 0.4 },
})
addWeapon({
    id = "bomb", title = "Bomb", description = "Goes off where it lands.", icon = "bomb",
    weapon = { projectileType = "arena:bomb", fireRateMs = 1600, damage = 12, speed = 400 },
})
