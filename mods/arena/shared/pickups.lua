-- Gems and hearts, which enemies drop and the player draws in.
local run = require("shared.run")
local state = umg.storage

local HEART_CHANCE = 0.02
local REACH = 22
local PULL_SPEED = 520
local FRICTION = 0.9
local SCATTER = 170

-- What the player gains by touching it.
components.define("pickup", { experience = { "number", default = 0 }, healing = { "number", default = 0 } })

umg.defineEntityType("arena:gem", { image = "gem", drawDepth = 1, pickup = { experience = 1 }, lifetime = 60, scale = 0.8 })
umg.defineEntityType("arena:heart", { image = "heart", drawDepth = 1, pickup = { healing = 25 }, lifetime = 30 })

local pickups = umg.group("pickup", "x", "y", "vx", "vy")

local function drop(pickupType, from, speed)
    local angle = math.random() * 2 * math.pi
    umg.spawn(pickupType, { x = from.x, y = from.y, vx = math.cos(angle) * speed, vy = math.sin(angle) * speed })
end

umg.on("died", { with = { "enemy" } }, function(enemy)
    local gems = enemy.enemy.experience
    for _ = 1, gems do
        drop("arena:gem", enemy, SCATTER * math.random() * math.sqrt(gems))
    end
    if enemy.boss or math.random() < HEART_CHANCE then
        drop("arena:heart", enemy, SCATTER)
    end
end)

local function attract(player)
    local radius = player.magnetRadius
    for ent in pickups do
        local dx, dy = player.x - ent.x, player.y - ent.y
        local gap = math.max(math.sqrt(dx * dx + dy * dy), 1)
        local pull = gap < radius and PULL_SPEED * (1 - FRICTION) / gap or 0
        ent.vx, ent.vy = ent.vx * FRICTION + dx * pull, ent.vy * FRICTION + dy * pull
    end
end

umg.on("@tick", 30, function()
    local player = state.player
    if player then
        attract(player)
    end
    if run.getPlayer() then
        for _, ent in ipairs(combat.inRadius(player.x, player.y, REACH, { with = "pickup" })) do
            umg.call("arena:collected", ent, player)
            ent:delete()
        end
    end
end)

umg.on("arena:collected", function(ent, player)
    state.experience = state.experience + ent.pickup.experience
    if ent.pickup.healing > 0 then
        combat.heal(player, ent.pickup.healing)
    end
end)
