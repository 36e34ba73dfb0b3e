-- Plays the game when nobody else is, through the same actions as a person.
local level, run = require("shared.level"), require("shared.run")
local state, input = umg.storage, umg.input

local TICKS_BETWEEN_LOOKS = 5
local FEAR_RADIUS = 170
local GREED_RADIUS = 600
local WALL_MARGIN = 200

local function fear(player, component, strength)
    local x, y = 0, 0
    for _, threat in ipairs(combat.inRadius(player.x, player.y, FEAR_RADIUS, { with = component })) do
        if (threat.team or threat.projectile and threat.projectile.team) ~= "player" then
            local dx, dy = player.x - threat.x, player.y - threat.y
            local push = strength / (dx * dx + dy * dy + 100) ^ 1.5
            -- Part of the push is sideways, which sidesteps a shot and circles a crowd.
            x, y = x + (dx - dy * 0.5) * push, y + (dy + dx * 0.5) * push
        end
    end
    return x, y
end

local function awayFromWall(position, halfSize)
    local inner = halfSize - WALL_MARGIN
    return (math.clamp(position, -inner, inner) - position) / WALL_MARGIN * 2
end

local function steer(player)
    local x, y = awayFromWall(player.x, level.HALF_WIDTH), awayFromWall(player.y, level.HALF_HEIGHT)
    for component, strength in pairs({ enemy = 11000, projectile = 7000, solid = 2500 }) do
        local pushX, pushY = fear(player, component, strength)
        x, y = x + pushX, y + pushY
    end
    local prize = combat.nearest(player.x, player.y, GREED_RADIUS, { with = "pickup" })
        or combat.nearest(player.x, player.y, nil, { with = "enemy" })
    if prize then
        local towardX, towardY = math.normalize(prize.x - player.x, prize.y - player.y)
        x, y = x + towardX * 0.8, y + towardY * 0.8
    end
    x, y = math.normalize(x, y)
    input.hold("right", math.max(x, 0))
    input.hold("left", math.max(-x, 0))
    input.hold("down", math.max(y, 0))
    input.hold("up", math.max(-y, 0))
end

umg.on("@update", 20, function()
    if not input.isAutopilot() then
        return
    end
    local player, inMenu = run.getPlayer(), state.screen ~= "playing"
    input.hold("confirm", inMenu and not input.isDown("confirm"))
    if player and not inMenu and math.round(umg.getWorldTime() * 60) % TICKS_BETWEEN_LOOKS == 0 then
        steer(player)
    end
end)
