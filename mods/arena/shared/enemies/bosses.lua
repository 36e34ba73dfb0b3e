-- The bosses. Each is a script: a task that waits between attacks, and is saved wherever it has got to.
local TURN = 2 * math.pi
local ORBIT_RADIUS, ORBIT_RATE = 110, 1.3

-- It has a bar in the HUD.
components.define("boss", {
    phase = { "integer", default = 0, description = "From 1 to 3, by the thirds of its health that are gone." },
    title = "string",
})
-- It circles what it is attached to.
components.define("orbit", { angle = "number" })

umg.defineEntityType("arena:watcher", {
    image = "watcher", drawDepth = 3.6, team = "enemy", enemy = { blood = "#b872e8", experience = 3 },
    health = 150, hitbox = { radius = 15 }, attachment = { x = 0, y = 0 }, marksman = { range = 700 },
    weapon = { projectileType = "arena:curse", fireRateMs = 2600, damage = 8, speed = 280, trigger = false },
})

local function toQuarry(boss)
    local quarry = boss.chase.target
    return quarry and math.atan2(quarry.y - boss.y, quarry.x - boss.x) or 0
end

-- Fires a pattern for a while. `aim` gives its angle from the seconds since it began; without one it follows the quarry.
local function fire(boss, seconds, pattern, aim)
    boss.weapon = table.shallowCopy(pattern, { projectileType = "arena:curse", damage = 9, spread = TURN, trigger = true })
    for tick = 1, seconds * 60 do
        boss.weapon.aim = aim and aim(tick / 60) or toQuarry(boss)
        umg.wait()
    end
    boss.weapon.trigger = false
end

-- Thin, harmless rays give warning, and then burn as they turn.
local function sweep(boss, count, rate)
    local rays = {}
    for i = 1, count do
        rays[i] = umg.spawn("arena:sunbeam", {
            attachedTo = boss, x = boss.x, y = boss.y, rot = toQuarry(boss) + TURN * (i - 0.5) / count, color = "#ff4060",
            wheeling = { rate = 0 }, beam = { length = 1200, width = 2, pierce = math.huge, owner = boss },
        })
    end
    umg.wait(1)
    for _, ray in ipairs(rays) do
        ray.lifetime, ray.wheeling.rate = 4, rate
        ray.beam.width, ray.beam.damagePerSecond = 18, 720
    end
end

-- Says which phase the boss is in, and marks the start of a new one.
local function phaseOf(boss)
    local phase = math.clamp(4 - math.ceil(3 * boss.health / boss.maxHealth), 1, 3)
    if phase > boss.boss.phase then
        boss.boss.phase = phase
        for i = 0, phase do
            umg.spawn("arena:watcher", { attachedTo = boss, x = boss.x, y = boss.y, orbit = { angle = TURN * i / (phase + 1) } })
        end
        umg.audio.play("roar", { pitch = 0.8 + 0.2 * phase })
        base.camera.shake(14, 0.8)
    end
    return phase
end

local function warden(boss)
    local phase = phaseOf(boss)
    fire(boss, 3, { count = 3 + 4 * phase, spread = 1.2, fireRateMs = 500, speed = 250 })
    fire(boss, 5, { count = 24 + 8 * phase, fireRateMs = 250, speed = 150 }, function(time) return 0.3 * time end)
    phase = phaseOf(boss)
    if phase > 1 then
        sweep(boss, 1 + phase, 0.35)
    end
    fire(boss, 5, { count = 5 + 2 * phase, fireRateMs = 50, speed = 180 }, function(time) return 0.9 * time end)
end

local function lich(boss)
    local phase = phaseOf(boss)
    fire(boss, 6, { projectileType = "arena:hex", count = 8 + 4 * phase, fireRateMs = 50, speed = 170 }, math.sin)
    sweep(boss, 2 + phaseOf(boss), phase % 2 == 0 and -0.3 or 0.3)
    fire(boss, 5, { count = 40 + 10 * phase, fireRateMs = 280, speed = 140 }, function(time) return 0.2 * time end)
    fire(boss, 4, { projectileType = "arena:hex", count = 12, fireRateMs = 50, speed = 200 }, function(time) return -0.2 * time ^ 2 end)
end

local function define(name, title, health, color, script)
    umg.defineEntityType("arena:" .. name, {
        sprite = { sheet = name, tag = "move" }, scale = 1.5, drawDepth = 9, light = { radius = 460, color = color },
        team = "enemy", boss = { title = title }, enemy = { blood = color, experience = 60 }, health = health, maxHealth = health,
        hitbox = { radius = 44 }, knockback = 80, knockbackScale = 0, contactDamage = { damage = 20 },
        vx = 0, vy = 0, chaser = { speed = 110, standOff = 330 }, separation = { strength = 0 },
        init = function(boss)
            umg.task(boss, function()
                while true do
                    umg.wait(1)
                    script(boss)
                end
            end)
        end,
    })
end

define("warden", "The Warden", 6000, "#b872e8", warden)
define("lich", "The Hollow King", 45000, "#7ddc5c", lich)

local watchers = umg.group("orbit", "attachment")

umg.on("@tick", 25, function(dt)
    for ent in watchers do
        local angle = ent.orbit.angle + ORBIT_RATE * dt
        ent.orbit.angle = angle
        ent.attachment.x = math.cos(angle) * ORBIT_RADIUS
        ent.attachment.y = math.sin(angle) * ORBIT_RADIUS
    end
end)

umg.on("died", { with = { "boss" } }, function(boss)
    for watcher in watchers do
        if watcher.attachedTo == boss then
            combat.damage(watcher, math.max(watcher.health, 0))
        end
    end
end)
