-- The ordinary enemies. What each does comes from its components: see behaviour.lua.
local addEnemy = require("shared.waves").addEnemy

local function define(name, firstWave, weight, definition)
    definition.sprite, definition.ySort, definition.drawDepth = { sheet = name, tag = "move" }, true, 3
    definition.team, definition.vx, definition.vy = "enemy", 0, 0
    umg.defineEntityType("arena:" .. name, definition)
    if firstWave then
        addEnemy({ type = "arena:" .. name, firstWave = firstWave, weight = weight })
    end
end

for name, color in pairs({ curse = "#ff50c0", hex = "#60ff70" }) do
    umg.defineEntityType("arena:" .. name, {
        projectile = {}, image = name, effectiveRange = { base = 1500 }, hitbox = { radius = 5 }, drawDepth = 8,
        light = { radius = 44, color = color, shadows = false },
    })
end

-- It comes only in hordes.
define("mite", nil, nil, {
    enemy = { blood = "#b07a4a", experience = 0.2 }, health = 5, hitbox = { radius = 15 },
    chaser = { speed = 84 }, contactDamage = { damage = 4 },
    init = function(mite)
        mite.chaser.speed, mite.chaser.lean = math.random(66, 96), 1.3 * (math.random() - 0.5)
        mite.sprite.frame = math.random(4)
    end,
})

define("slime", 1, 10, {
    enemy = { blood = "#7ddc5c" }, health = 18, hitbox = { radius = 16 },
    chaser = { speed = 68 }, contactDamage = { damage = 8 },
})

define("skeleton", 1, 1.5, {
    enemy = { blood = "#f6f2ea", experience = 2 }, health = 26, hitbox = { radius = 15 },
    chaser = { speed = 75, standOff = 290 }, marksman = { range = 430 },
    weapon = { projectileType = "arena:curse", fireRateMs = 2400, damage = 9, speed = 210, trigger = false },
})

define("bat", 2, 6, {
    enemy = { blood = "#b872e8" }, health = 9, hitbox = { radius = 13 },
    chaser = { speed = 135, flutter = 0.9 }, contactDamage = { damage = 6 },
})

define("puffcap", 3, 3, {
    enemy = { blood = "#ff9c3a" }, health = 14, hitbox = { radius = 15 }, knockback = 45,
    chaser = { speed = 105 }, fuse = { radius = 55 }, explosive = { radius = 95, damage = 26 },
})

define("brute", 4, 1.5, {
    enemy = { blood = "#f0524f", experience = 5 }, health = 95, hitbox = { radius = 21 }, knockback = 70, knockbackScale = 0.25,
    chaser = { speed = 52 }, charger = {}, contactDamage = { damage = 16 },
})
