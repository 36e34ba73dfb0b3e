-- Every behaviour at once, with all its state in the world, for tests that compare whole games.
local SHOTS = {
    plain = {},
    piercer = { pierce = 7, knockback = 30, hitbox = { radius = 25 } },
    seeker = { homing = { seek = "contactDamage" }, pierce = 2, pool = 150, effectiveRange = { base = 2000 } },
    grenade = { explosive = { radius = 60, damage = 20 }, lifetime = 0.7, knockback = 20 },
    rubber = { bounces = true, speedScale = 0.5 },
    torpedo = { health = 5, homing = {}, damageZone = { radius = 30, damage = 1, interval = 0.11, duration = 1.3 } },
}
local names = {}
for name, def in pairs(SHOTS) do
    def.projectile, names[#names + 1] = {}, name
    umg.defineEntityType("brawl:" .. name, def)
end
table.sort(names)

local function place(components)
    components.x, components.y = math.random() * 1500, math.random() * 1500
    return umg.spawn(components)
end

local function addFighter()
    local team = "team" .. math.random(3)
    local fighter = place({
        team = team,
        vx = math.random(-60, 60),
        vy = math.random(-60, 60),
        health = 300,
        hitbox = math.random(2) == 1 and { radius = 12 } or { w = 20, h = 30 },
        contactDamage = {},
        invulnerability = math.random(4) == 1 and { duration = 0.2 } or nil,
        explosive = { radius = 50, damage = 60 },
        weapon = { trigger = true, projectileType = names[math.random(#names)], fireRateMs = math.random(90, 400), speed = 400, count = 3, spread = 1 },
    })
    umg.spawn({ attachedTo = fighter, attachment = { x = 25 }, team = team, health = 40, hitbox = { radius = 5 }, lifetime = 6 })
end

umg.on("@createWorld", function()
    for _ = 1, 40 do
        place({ solid = true, hitbox = { w = 80, h = 20 } })
        addFighter()
        addFighter()
    end
end)

umg.on("died", { with = { "weapon" } }, function(fighter, _, attacker)
    umg.spawn({ x = fighter.x, y = fighter.y, damageZone = { radius = 40, damage = 3, interval = 0.3, duration = 2, owner = attacker } })
    addFighter()
end)

umg.answer("projectileContact", { with = { "bounces" } }, function(shot, _, _, _, nx, ny)
    local into = shot.vx * nx + shot.vy * ny
    shot.vx, shot.vy = shot.vx - 2 * into * nx, shot.vy - 2 * into * ny
    return "keep"
end)

umg.on("@tick", 90, function()
    for _, fighter in ipairs(umg.group("weapon")) do
        local prey = combat.nearest(fighter.x, fighter.y, nil, { enemyOf = fighter })
        fighter.weapon.aim = math.atan2(prey.y - fighter.y, prey.x - fighter.x)
        if math.random(200) == 1 then
            fighter.team = fighter.team == nil and "team1" or nil
        end
    end
end)
