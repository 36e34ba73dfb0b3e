-- Enemy AI, a component for each habit. The steering loops compile to column operations.
local run = require("shared.run")
local state = umg.storage

local AGILITY, ELBOW_ROOM, TICKS_BETWEEN_NUDGES = 6, 30, 8
local WIND_UP, DASH, REST, DASH_SPEED, DASH_RANGE = 0.7, 0.65, 2.2, 470, 300
local FUSE_SECONDS = 0.55

components.define("enemy", { experience = { "integer", default = 1, min = 0 }, blood = { "color", default = "#ffffff" } })
components.define("chaser", {
    speed = { "number", min = 0 },
    standOff = { "number", default = 0, description = "It circles the player at this distance." },
    flutter = { "number", default = 0, description = "How far it swerves." },
    nudgeX = { "number", default = 0, description = "Away from its nearest neighbour." },
    nudgeY = { "number", default = 0 },
})
components.define("marksman", { range = "number" })
components.define("charger", {
    clock = { "number", default = 0, description = "Seconds left of the wind-up, dash and rest." },
    dashX = { "number", default = 0 },
    dashY = { "number", default = 0 },
})
components.define("fuse", { radius = "number", lit = { "boolean", default = false } })

local chasers = umg.group("chaser", "gait", "x", "y", "vx", "vy")
local marksmen = umg.group("marksman", "weapon", "x", "y")
local chargers = umg.group("charger", "gait", "x", "y", "vx", "vy")

local function chase(player, dt)
    for ent in chasers do
        local chaser = ent.chaser
        local dx, dy = player.x - ent.x, player.y - ent.y
        local gap = math.max(math.sqrt(dx * dx + dy * dy), 1)
        local forward = math.max(math.min((gap - chaser.standOff) / 40, 1), -0.6)
        local sideways = chaser.flutter * math.sin(ent.gait.phase * 0.3) + (chaser.standOff > 0 and 0.45 or 0)
        local wantedX = ((dx * forward - dy * sideways) / gap + chaser.nudgeX) * chaser.speed
        local wantedY = ((dy * forward + dx * sideways) / gap + chaser.nudgeY) * chaser.speed
        ent.vx = ent.vx + (wantedX - ent.vx) * AGILITY * dt
        ent.vy = ent.vy + (wantedY - ent.vy) * AGILITY * dt
    end
end

-- Each looks for its neighbour only now and then, which keeps a crowd apart at a fraction of the cost.
local function spreadOut()
    local filter = { with = "hitbox" }
    for i = 1 + math.round(umg.getWorldTime() * 60) % TICKS_BETWEEN_NUDGES, #chasers, TICKS_BETWEEN_NUDGES do
        local ent = chasers[i]
        filter.except = ent
        local other, x, y = combat.nearest(ent.x, ent.y, ELBOW_ROOM, filter), 0, 0
        if other and not other.projectile and other.team ~= "player" then
            x, y = math.normalize(ent.x - other.x + math.random() - 0.5, ent.y - other.y + math.random() - 0.5)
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
            charger.clock, charger.dashX, charger.dashY = WIND_UP + DASH + REST, dx / gap * DASH_SPEED, dy / gap * DASH_SPEED
        end
    end
end

umg.defineEvent("arena:fuseBurnt", { "ent: entity" })
umg.on("arena:fuseBurnt", function(ent) combat.damage(ent, ent.health) end)

local function lightFuses(player)
    for _, ent in ipairs(combat.inRadius(player.x, player.y, 120, { with = "fuse" })) do
        if not ent.fuse.lit and math.distance(ent, player) < ent.fuse.radius then
            ent.fuse.lit, ent.chaser.speed, ent.scale = true, 0, 1.35
            umg.after(FUSE_SECONDS, "arena:fuseBurnt", ent)
        end
    end
end

umg.on("@tick", 20, function(dt)
    local player = state.player -- still readable when dead, so enemies gather where it fell
    if player then
        spreadOut()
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
