-- The boss. Each third of its health has a bullet pattern of its own.
local state = umg.storage

local ORBIT_RADIUS, ORBIT_RATE = 95, 1.3

local PHASES = {
    { watchers = 2, speed = 55, weapon = { fireRateMs = 1500, count = 5, spread = 0.9, speed = 230 } },
    { watchers = 3, speed = 40, spin = 0.25, weapon = { fireRateMs = 1100, count = 18, spread = 2 * math.pi, speed = 170 } },
    { watchers = 4, speed = 70, spin = 1.7, weapon = { fireRateMs = 140, count = 3, spread = 2 * math.pi, speed = 190 } },
}

-- It changes its bullet pattern as it is hurt, and has a bar in the HUD.
components.define("boss", { phase = { "integer", default = 0 }, title = "string" })
-- It circles what it is attached to.
components.define("orbit", { angle = "number" })

umg.defineEntityType("arena:warden", {
    image = "warden", scale = 1.3, drawDepth = 3.5, team = "enemy", boss = { title = "The Warden" },
    enemy = { blood = "#b872e8", experience = 40 }, health = 900, hitbox = { radius = 46 }, knockback = 80, knockbackScale = 0,
    vx = 0, vy = 0, gait = {}, scaleY = 1, chaser = { speed = 0, standOff = 150 }, contactDamage = { damage = 20 },
})

umg.defineEntityType("arena:watcher", {
    image = "watcher", drawDepth = 3.6, team = "enemy", enemy = { blood = "#b872e8", experience = 3 },
    health = 70, hitbox = { radius = 15 }, attachment = { x = 0, y = 0 }, marksman = { range = 700 },
    weapon = { projectileType = "arena:curse", fireRateMs = 2600, damage = 8, speed = 280, trigger = false },
})

local bosses, watchers = umg.group("boss", "health", "maxHealth"), umg.group("orbit", "attachment")

local function enterPhase(boss, number)
    local phase = PHASES[number]
    boss.boss.phase, boss.chaser.speed = number, phase.speed
    boss.weapon = table.shallowCopy(phase.weapon, { projectileType = "arena:curse", damage = 11, trigger = true, aim = 0 })
    for i = 1, phase.watchers do
        umg.spawn("arena:watcher", { attachedTo = boss, x = boss.x, y = boss.y, orbit = { angle = 2 * math.pi * i / phase.watchers } })
    end
    umg.audio.play("roar", { pitch = 0.8 + 0.2 * number })
    base.camera.shake(14, 0.8)
end

umg.on("@tick", 25, function(dt)
    for i = 1, #bosses do
        local boss = bosses[i]
        local due = math.clamp(#PHASES + 1 - math.ceil(#PHASES * boss.health / boss.maxHealth), 1, #PHASES)
        if due > boss.boss.phase then
            enterPhase(boss, due)
        end
        local spin, player = PHASES[boss.boss.phase].spin, state.player
        boss.weapon.aim = spin and boss.weapon.aim + spin * dt or math.atan2(player.y - boss.y, player.x - boss.x)
    end
    for ent in watchers do
        local angle = ent.orbit.angle + ORBIT_RATE * dt
        ent.orbit.angle = angle
        ent.attachment.x = math.cos(angle) * ORBIT_RADIUS
        ent.attachment.y = math.sin(angle) * ORBIT_RADIUS
    end
end)

umg.on("died", { with = { "boss" } }, function(boss)
    for i = 1, #watchers do
        if watchers[i].attachedTo == boss then
            combat.damage(watchers[i], math.max(watchers[i].health, 0))
        end
    end
end)
