-- Guards patrol among walls, chase the intruders that they can see, and keep out of each other's way.
-- The map grows with the number of guards, so they are always as dense.
local COUNT = umg.settings.enemies
local SIZE = math.sqrt(COUNT) * 110
local KINDS = {
    { speed = 70, sight = 320, reach = 30, damage = 4, cooldown = 0.6 },
    { speed = 110, sight = 260, reach = 26, damage = 2, cooldown = 0.3 },
    { speed = 50, sight = 420, reach = 160, damage = 6, cooldown = 1.2 },
}
local PERSONAL_SPACE = 36

local guards, intruders = umg.group("state", "kind"), umg.group("intruder")
local stats = { blows = 0, changes = 0 }

local seed = 7
local function random(low, high)
    seed = seed * 16807 % 2147483647
    return low + seed / 2147483647 * (high - low)
end

local function clamp(value, low, high) return math.max(low, math.min(high, value)) end

local function distance(a, b) return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2) end

local function pointNear(ent, range)
    return { x = clamp(ent.x + random(-range, range), 0, SIZE), y = clamp(ent.y + random(-range, range), 0, SIZE) }
end

local function moveTowards(ent, point, speed)
    local angle = math.atan2(point.y - ent.y, point.x - ent.x)
    ent.vx, ent.vy = math.cos(angle) * speed, math.sin(angle) * speed
end

local function canSee(ent, other)
    if distance(ent, other) > KINDS[ent.kind].sight then return false end
    return combat.raycast(ent.x, ent.y, other.x, other.y, { with = "solid" }) == nil
end

local function lookAround(ent)
    local nearest = combat.nearest(ent.x, ent.y, KINDS[ent.kind].sight, { team = "intruders" })
    if nearest and canSee(ent, nearest) then
        ent.brain.target = nearest
        return "chase"
    end
end

local STATES = {}

function STATES.idle(ent, brain)
    ent.vx, ent.vy = 0, 0
    if brain.clock > 0.8 then
        brain.goal = pointNear(ent, 200)
        return "patrol"
    end
    return lookAround(ent)
end

function STATES.patrol(ent, brain, kind)
    moveTowards(ent, brain.goal, kind.speed / 2)
    if distance(ent, brain.goal) < 12 or brain.clock > 3 then return "idle" end
    return lookAround(ent)
end

function STATES.chase(ent, brain, kind)
    if not canSee(ent, brain.target) then return "search" end
    brain.goal = { x = brain.target.x, y = brain.target.y }
    moveTowards(ent, brain.goal, kind.speed)
    if distance(ent, brain.target) < kind.reach then return "attack" end
end

function STATES.attack(ent, brain, kind)
    ent.vx, ent.vy = 0, 0
    if not canSee(ent, brain.target) then return "search" end
    if brain.clock < kind.cooldown then return end
    combat.damage(brain.target, kind.damage, ent)
    umg.call("guards:struck", ent, brain.target)
    return ent.health < 30 and "flee" or "chase"
end

function STATES.search(ent, brain, kind)
    moveTowards(ent, brain.goal, kind.speed)
    if distance(ent, brain.goal) < 12 or brain.clock > 2 then return "idle" end
    return lookAround(ent)
end

function STATES.flee(ent, brain, kind)
    moveTowards(ent, brain.target, -kind.speed)
    if brain.clock > 1.5 then
        ent.health = 60
        return "idle"
    end
end

local function separate(ent)
    for _, other in ipairs(combat.inRadius(ent.x, ent.y, PERSONAL_SPACE, { team = "guards", except = ent })) do
        local gap = math.max(distance(ent, other), 1)
        local push = math.max(0, 1 - gap / PERSONAL_SPACE) * 120
        ent.vx = ent.vx + (ent.x - other.x) / gap * push
        ent.vy = ent.vy + (ent.y - other.y) / gap * push
    end
end

umg.defineEvent("guards:struck")
umg.on("guards:struck", function(guard)
    stats.blows = stats.blows + 1
    guard.health = math.max(guard.health - 12, 1)
end)

umg.on("@createWorld", function()
    for i = 1, COUNT do
        local hitbox = i % 2 == 0 and { w = 72, h = 12 } or { w = 12, h = 72 }
        umg.spawn({ x = random(0, SIZE), y = random(0, SIZE), solid = true, hitbox = hitbox })
    end
    for i = 1, COUNT do
        local x, y = random(0, SIZE), random(0, SIZE)
        umg.spawn({
            x = x, y = y, vx = 0, vy = 0, hitbox = { radius = 8 }, health = 60, team = "guards",
            kind = i % #KINDS + 1, state = "idle", brain = { clock = random(0, 0.8), goal = { x = x, y = y } },
        })
    end
    for _ = 1, math.ceil(COUNT / 25) do
        umg.spawn({
            x = random(0, SIZE), y = random(0, SIZE), vx = 0, vy = 0, hitbox = { radius = 10 }, health = 1e6, team = "intruders",
            intruder = { clock = 0 },
        })
    end
end)

umg.on("@tick", function(dt)
    for _, ent in ipairs(intruders) do
        ent.intruder.clock = ent.intruder.clock - dt
        if ent.intruder.clock <= 0 then
            ent.intruder.clock = random(1, 2)
            moveTowards(ent, pointNear(ent, 300), 130)
        end
    end
    for _, ent in ipairs(guards) do
        local brain = ent.brain
        brain.clock = brain.clock + dt
        local state = STATES[ent.state](ent, brain, KINDS[ent.kind])
        if state then
            ent.state = state
            brain.clock = 0
            stats.changes = stats.changes + 1
        end
        separate(ent)
    end
end)

umg.on("@quit", function()
    local sum = 0
    for _, ent in ipairs(guards) do sum = sum + ent.x + ent.y end
    print(('{"sum":%.2f,"blows":%d,"changes":%d}'):format(sum, stats.blows, stats.changes))
end)
