-- Enemy AI, a component for each habit. The steering loops compile to column operations.
local run = require("shared.run")
local state = umg.storage

local AGILITY = 6
local ELBOW_ROOM = 30
local LOOK_AHEAD = 45
local TICKS_BETWEEN_LOOKS = 8
local WIND_UP = 0.7
local DASH = 0.65
local REST = 2.2
local DASH_SPEED = 470
local DASH_RANGE = 300
local FUSE_SECONDS = 0.55

-- It counts as a kill, and drops gems.
components.define("enemy", { experience = { "integer", default = 1, min = 0 }, blood = { "color", default = "#ffffff" } })
-- It walks toward the player. It needs `gait` too.
components.define("chaser", {
    speed = { "number", min = 0 },
    standOff = { "number", default = 0, description = "It circles the player at this distance." },
    flutter = { "number", default = 0, description = "How far it swerves." },
    nudgeX = { "number", default = 0, description = "Round a wall, or away from a neighbour." },
    nudgeY = { "number", default = 0 },
})
-- It aims its weapon at the player, and fires within range.
components.define("marksman", { range = "number" })
-- It stops, shows its line, then dashes at the player.
components.define("charger", {
    clock = { "number", default = 0, description = "Seconds left of the wind-up, dash and rest." },
    dashX = { "number", default = 0 },
    dashY = { "number", default = 0 },
})
-- Near the player it stops and soon dies, which sets off its `explosive`.
components.define("fuse", { radius = "number", lit = { "boolean", default = false } })

local chasers = umg.group("chaser", "gait", "x", "y", "vx", "vy")
local marksmen = umg.group("marksman", "weapon", "x", "y")
local chargers = umg.group("charger", "gait", "x", "y", "vx", "vy")

local function chase(player, dt)
    for ent in chasers do
        local chaser = ent.chaser
        local dx, dy = player.x - ent.x, player.y - ent.y
        local gap = math.max(math.sqrt(dx * dx + dy * dy), 1)
        local forward = math.clamp((gap - chaser.standOff) / 40, -0.6, 1)
        local sideways = chaser.flutter * math.sin(ent.gait.phase * 0.3) + (chaser.standOff > 0 and 0.45 or 0)
        local wantedX = ((dx * forward - dy * sideways) / gap + chaser.nudgeX) * chaser.speed
        local wantedY = ((dy * forward + dx * sideways) / gap + chaser.nudgeY) * chaser.speed
        ent.vx = ent.vx + (wantedX - ent.vx) * AGILITY * dt
        ent.vy = ent.vy + (wantedY - ent.vy) * AGILITY * dt
    end
end

local SOLIDS = { with = "solid" }

-- Along the face of whatever stands in its way: onward if it meets it aslant, and otherwise toward the nearer end.
local function detour(ent, player)
    local dx, dy = math.normalize(player.x - ent.x, player.y - ent.y)
    local radius = ent.hitbox and ent.hitbox.radius or 0
    for shoulder = -1, 1, 2 do
        local x, y, ahead = ent.x - dy * radius * shoulder, ent.y + dx * radius * shoulder, radius + LOOK_AHEAD
        local hit = combat.raycast(x, y, x + dx * ahead, y + dy * ahead, SOLIDS)
        if hit then
            local heading = dy * hit.nx - dx * hit.ny
            local offCentre = (ent.y - hit.entity.y) * hit.nx - (ent.x - hit.entity.x) * hit.ny
            local side = (math.abs(heading) > 0.6 and heading or offCentre) >= 0 and 1.5 or -1.5
            return -hit.ny * side, hit.nx * side
        end
    end
end

local function elbow(ent)
    local other = combat.nearest(ent.x, ent.y, ELBOW_ROOM, { with = "chaser", except = ent })
    if other then
        return math.normalize(ent.x - other.x + math.random() - 0.5, ent.y - other.y + math.random() - 0.5)
    end
    return 0, 0
end

-- Each looks about only now and then, which steers a crowd at a fraction of the cost.
local function lookAbout(player)
    for i = 1 + math.round(umg.getWorldTime() * 60) % TICKS_BETWEEN_LOOKS, #chasers, TICKS_BETWEEN_LOOKS do
        local ent = chasers[i]
        local x, y = detour(ent, player)
        if not x then
            x, y = elbow(ent)
        end
        ent.chaser.nudgeX, ent.chaser.nudgeY = x, y
    end
end

local function takeAim(player, alive)
    for ent in marksmen do
        local dx, dy = player.x - ent.x, player.y - ent.y
        ent.weapon.aim = math.atan2(dy, dx)
        ent.weapon.trigger = alive and dx * dx + dy * dy < ent.marksman.range ^ 2
    end
end

local function charge(player, dt)
    for ent in chargers do
        local charger = ent.charger
        local dx, dy = player.x - ent.x, player.y - ent.y
        local gap = math.max(math.sqrt(dx * dx + dy * dy), 1)
        charger.clock = charger.clock - dt
        if charger.clock > REST + DASH then
            ent.vx, ent.vy = 0, 0
        elseif charger.clock > REST then
            ent.vx, ent.vy = charger.dashX, charger.dashY
        elseif charger.clock <= 0 and gap < DASH_RANGE then
            charger.clock = WIND_UP + DASH + REST
            charger.dashX = dx / gap * DASH_SPEED
            charger.dashY = dy / gap * DASH_SPEED
        end
    end
end

-- A lit fuse has burnt down.
umg.defineEvent("arena:fuseBurnt", { "ent: entity" })
umg.on("arena:fuseBurnt", function(ent) combat.damage(ent, ent.health) end)

local function lightFuses(player)
    for _, ent in ipairs(combat.inRadius(player.x, player.y, 120, { with = "fuse" })) do
        if not ent.fuse.lit and math.distance(ent, player) < ent.fuse.radius then
            ent.fuse.lit = true
            ent.chaser.speed = 0
            ent.scale = 1.35
            umg.after(FUSE_SECONDS, "arena:fuseBurnt", ent)
        end
    end
end

umg.on("@tick", 20, function(dt)
    local player = state.player -- still readable when dead, so enemies gather where it fell
    if player then
        lookAbout(player)
        chase(player, dt)
        charge(player, dt)
        takeAim(player, run.getPlayer() ~= nil)
        lightFuses(player)
    end
end)

-- A charger shows where it is about to go.
umg.on("drawEntity", { with = { "charger" }, order = -30 }, function(ent)
    local charger = ent.charger
    if charger.clock > REST + DASH then
        umg.graphics.setColor("#f0524f", 0.25)
        umg.graphics.setLineWidth(34)
        umg.graphics.line(ent.x, ent.y, ent.x + charger.dashX * DASH, ent.y + charger.dashY * DASH)
    end
end)
