-- Enemy AI, a component for each habit. The mod tiles finds their way, and these plain loops compile to column operations.
local wizards = require("shared.wizards")

local TICKS_BETWEEN_LOOKS = 30
local WIND_UP = 0.7
local DASH = 0.65
local REST = 2.2
local DASH_SPEED = 470
local DASH_RANGE = 300
local FUSE_SECONDS = 0.55

-- It counts as a kill, and drops gems.
components.define("enemy", { experience = { "number", default = 1, min = 0 }, blood = { "color", default = "#ffffff" } })
-- It finds its way to the nearest wizard.
components.define("chaser", {
    speed = { "number", min = 0 },
    standOff = { "number", default = 0, description = "It circles the wizard at this distance." },
    flutter = { "number", default = 0, description = "How far it swerves." },
    lean = { "number", default = 0, description = "How far it keeps to one side, which fans a horde out." },
    sees = { "boolean", default = false, description = "Whether nothing stood between it and the wizard when it last looked." },
    nudgeX = { "number", default = 0, description = "Added to its heading." },
    nudgeY = { "number", default = 0 },
})
-- It aims its weapon at its quarry, and fires within range.
components.define("marksman", { range = "number" })
-- It stops, shows its line, then dashes at its quarry.
components.define("charger", {
    clock = { "number", default = 0, description = "Seconds left of the wind-up, dash and rest." },
    dashX = { "number", default = 0 },
    dashY = { "number", default = 0 },
})
-- Near a wizard it stops and soon dies, which sets off its `explosive`.
components.define("fuse", { radius = "number", lit = { "boolean", default = false } })

components.project("chaser", "chase", function(ent)
    return { target = wizards.nearest(wizards.getPlayers(), ent), speed = ent.chaser.speed }
end)
components.project("chaser", "separation", { strength = 0.5 })

local chasers = umg.group("chaser", "chase", "x", "y", "vx", "vy")
local marksmen = umg.group("marksman", "weapon", "x", "y")
local chargers = umg.group("charger", "chase", "x", "y", "vx", "vy")

-- Each looks for a nearer wizard only now and then.
local function lookAbout(standing)
    for i = 1 + math.round(umg.getWorldTime() * 60) % TICKS_BETWEEN_LOOKS, #chasers, TICKS_BETWEEN_LOOKS do
        local ent = chasers[i]
        local quarry = wizards.nearest(standing, ent)
        ent.chase.target = quarry
        ent.chaser.sees = quarry ~= nil and ent.chaser.standOff > 0 and combat.canSee(ent.x, ent.y, quarry.x, quarry.y)
    end
end

-- Bends the velocity that `chase` has just set.
local function swerve(now)
    for ent in chasers do
        local chaser, quarry = ent.chaser, ent.chase.target
        local forward, sideways = 1, chaser.lean + chaser.flutter * math.sin(4 * now + 0.02 * ent.x)
        if chaser.sees and quarry then
            local dx, dy = quarry.x - ent.x, quarry.y - ent.y
            forward = math.clamp((math.sqrt(dx * dx + dy * dy) - chaser.standOff) / 40, -0.6, 1)
            sideways = sideways + 0.45 * (1 - math.abs(forward))
        end
        local vx, vy = ent.vx, ent.vy
        ent.vx = vx * forward - vy * sideways + chaser.nudgeX * chaser.speed
        ent.vy = vy * forward + vx * sideways + chaser.nudgeY * chaser.speed
        ent.chase.speed = chaser.speed
    end
end

local function takeAim(standing)
    for ent in marksmen do
        local quarry = wizards.nearest(standing, ent)
        ent.weapon.trigger = quarry ~= nil and math.distance(ent, quarry) < ent.marksman.range
        ent.weapon.aim = quarry and math.atan2(quarry.y - ent.y, quarry.x - ent.x) or 0
    end
end

local function charge(dt)
    for ent in chargers do
        local charger, quarry = ent.charger, ent.chase.target
        charger.clock = charger.clock - dt
        if charger.clock > REST + DASH then
            ent.vx, ent.vy = 0, 0
        elseif charger.clock > REST then
            ent.vx, ent.vy = charger.dashX, charger.dashY
        elseif charger.clock <= 0 and quarry and math.distance(ent, quarry) < DASH_RANGE then
            local dx, dy = math.normalize(quarry.x - ent.x, quarry.y - ent.y)
            charger.clock = WIND_UP + DASH + REST
            charger.dashX, charger.dashY = dx * DASH_SPEED, dy * DASH_SPEED
        end
    end
end

-- A lit fuse has burnt down.
umg.defineEvent("arena:fuseBurnt", { "ent: entity" })
umg.on("arena:fuseBurnt", function(ent) combat.damage(ent, ent.health) end)

local function lightFuses(wizard)
    for _, ent in ipairs(combat.inRadius(wizard.x, wizard.y, 120, { with = "fuse" })) do
        if not ent.fuse.lit and math.distance(ent, wizard) < ent.fuse.radius then
            ent.fuse.lit = true
            ent.chaser.speed = 0
            ent.scale = 1.35
            umg.after(FUSE_SECONDS, "arena:fuseBurnt", ent)
        end
    end
end

umg.on("@tick", 32, function(dt)
    local standing = wizards.getPlayers()
    lookAbout(standing)
    swerve(umg.getWorldTime())
    charge(dt)
    takeAim(standing)
    for _, wizard in ipairs(standing) do
        lightFuses(wizard)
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
