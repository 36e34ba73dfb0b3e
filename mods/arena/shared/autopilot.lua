-- Plays for whoever is not there, through the same actions as a person.
local wizards = require("shared.wizards")

local TICKS_BETWEEN_LOOKS = 5
local HEADINGS = 12
local STRIDE = 80
local THREATS = { { with = "enemy", limit = 10 }, { with = "projectile", limit = 16 } }

local function threatsTo(wizard)
    local threats = {}
    for _, filter in ipairs(THREATS) do
        for _, ent in ipairs(combat.inRadius(wizard.x, wizard.y, 220, filter)) do
            if (ent.team or ent.projectile and ent.projectile.team) ~= "player" then
                table.insert(threats, { x = ent.x + 0.25 * (ent.vx or 0), y = ent.y + 0.25 * (ent.vy or 0) })
            end
        end
    end
    -- Friends give each other room, so that they can be told apart.
    return table.move(combat.inRadius(wizard.x, wizard.y, 70, { with = "wizard", except = wizard }), 1, 3, #threats + 1, threats)
end

local function goalOf(wizard)
    return combat.nearest(wizard.x, wizard.y, nil, { with = "fallen" })
        or combat.nearest(wizard.x, wizard.y, 500, { with = "pickup" })
        or { x = 0, y = 0 }
end

-- Takes the stride that ends nearest to the goal and furthest from harm.
local function steer(wizard, player)
    local threats, goal = threatsTo(wizard), goalOf(wizard)
    local least, bestX, bestY = math.huge, 0, 0
    for i = 1, HEADINGS do
        local dx, dy = math.cos(2 * math.pi * i / HEADINGS), math.sin(2 * math.pi * i / HEADINGS)
        local x, y = wizard.x + STRIDE * dx, wizard.y + STRIDE * dy
        local cost = math.distance(goal.x - x, goal.y - y) + (combat.canSee(wizard.x, wizard.y, x, y) and 0 or 1e4)
        for _, threat in ipairs(threats) do
            cost = cost + 6e5 / ((threat.x - x) ^ 2 + (threat.y - y) ^ 2 + 200)
        end
        if cost < least then
            least = cost
            bestX, bestY = dx, dy
        end
    end
    player.hold("right", math.max(bestX, 0))
    player.hold("left", math.max(-bestX, 0))
    player.hold("down", math.max(bestY, 0))
    player.hold("up", math.max(-bestY, 0))
end

umg.on("@update", 20, function()
    for _, id in ipairs(umg.getPlayers()) do
        local player = umg.player(id)
        if player.isAutopilot() then
            player.hold("confirm", ui.isOpen(id) and not player.isDown("confirm"))
        end
    end
end)

umg.on("@tick", 5, function()
    for _, wizard in ipairs(wizards.getPlayers()) do
        local player = umg.player(wizard.player)
        if player.isAutopilot() and (math.round(umg.getWorldTime() * 60) + wizard.player) % TICKS_BETWEEN_LOOKS == 0 then
            steer(wizard, player)
        end
    end
end)
