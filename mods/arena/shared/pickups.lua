-- Gems and hearts, which enemies drop and wizards draw in.
local upgrades, wizards = require("shared.upgrades"), require("shared.wizards")

local HEART_CHANCE = 0.02
local REACH = 26
local PULL_SPEED = 620
local FRICTION = 0.9
local SCATTER = 170

-- What a wizard gains by touching it.
components.define("pickup", { experience = { "number", default = 0 }, healing = { "number", default = 0 } })

umg.defineEntityType("arena:gem", { image = "gem", drawDepth = 1, pickup = { experience = 1 }, lifetime = 40, scale = 0.8 })
umg.defineEntityType("arena:heart", {
    image = "heart", drawDepth = 1, pickup = { healing = 25 }, lifetime = 30, light = { radius = 70, color = "#ff5060", shadows = false },
})

local pickups = umg.group("pickup", "x", "y", "vx", "vy")

local function drop(pickupType, from, speed)
    local angle = math.random() * 2 * math.pi
    umg.spawn(pickupType, { x = from.x, y = from.y, vx = math.cos(angle) * speed, vy = math.sin(angle) * speed })
end

umg.on("died", { with = { "enemy" } }, function(enemy)
    -- A fraction of a gem is a chance of one.
    local gems = math.floor(enemy.enemy.experience + math.random())
    for _ = 1, gems do
        drop("arena:gem", enemy, SCATTER * math.random() * math.sqrt(gems))
    end
    if enemy.boss or gems > 0 and math.random() < HEART_CHANCE then
        drop("arena:heart", enemy, SCATTER)
    end
end)

local function attract(wizard)
    local radius = wizard.magnetRadius
    for ent in pickups do
        local dx, dy = wizard.x - ent.x, wizard.y - ent.y
        local gap = math.max(math.sqrt(dx * dx + dy * dy), 1)
        local pull = gap < radius and PULL_SPEED * (1 - FRICTION) / gap or 0
        ent.vx, ent.vy = ent.vx + dx * pull, ent.vy + dy * pull
    end
end

umg.on("@tick", 30, function()
    for ent in pickups do
        ent.vx, ent.vy = ent.vx * FRICTION, ent.vy * FRICTION
    end
    for _, wizard in ipairs(wizards.getPlayers()) do
        attract(wizard)
        for _, ent in ipairs(combat.inRadius(wizard.x, wizard.y, REACH, { with = "pickup" })) do
            if not ent:isDeleted() then
                umg.call("arena:collected", ent, wizard)
                ent:delete()
            end
        end
    end
end)

umg.on("arena:collected", function(ent, wizard)
    upgrades.experience = upgrades.experience + ent.pickup.experience
    if ent.pickup.healing > 0 then
        combat.heal(wizard, ent.pickup.healing)
    end
end)
