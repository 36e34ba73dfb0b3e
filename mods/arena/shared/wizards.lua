-- A wizard for each player. One who falls while another stands is a ghost, until a friend comes close.
local wizards = { COLORS = { "#4a9df0", "#ff9c3a", "#7ddc5c", "#d8dce8" } }

local SPEED = 235
local RAISE_RADIUS, RAISE_SECONDS = 90, 1.5

-- A player's character.
components.define("wizard", { levels = { "table", description = "How often it has taken each upgrade, by id." } })
-- The wizard is a ghost.
components.define("fallen", { raised = { "number", default = 0, description = "How nearly a friend has raised it, from 0 to 1." } })
components.project("fallen", "color", "#90b8ff70", { priority = 20 })
umg.answer("damageMultiplier", { with = { "fallen" } }, function() return 0 end)

umg.defineEntityType("arena:player", {
    drawDepth = 4, team = "player", health = 100, maxHealth = 100, invulnerability = { duration = 0.7 }, hitbox = { radius = 11 },
    vx = 0, vy = 0, speedScale = 1, input = {}, magnetRadius = 150, cameraTarget = { lag = 0.12 },
    light = { radius = 620, color = "#ffe9c8", intensity = 1.1 },
})

-- By player. Unlike a group, it has a wizard from the moment that it is spawned.
local party = {}

local function hasWizard(id)
    return umg.exists(party[id]) and not party[id]:isDeleted()
end

---Lists the wizards who are standing, in the order of their players.
---@return umg.Entity[]
function wizards.getPlayers()
    local standing = {}
    for id = 1, #wizards.COLORS do
        if hasWizard(id) and not party[id].fallen then
            table.insert(standing, party[id])
        end
    end
    return standing
end

---Returns the first wizard who is standing, or nil once all have fallen.
---@return umg.Entity?
function wizards.getPlayer()
    return wizards.getPlayers()[1]
end

---Returns whichever of some wizards is nearest to an entity.
function wizards.nearest(standing, ent)
    local nearest = standing[1]
    for i = 2, #standing do
        nearest = math.distance(ent, standing[i]) < math.distance(ent, nearest) and standing[i] or nearest
    end
    return nearest
end

---Gives a player a wizard, beside a friend if there is one, unless they have one.
function wizards.enter(id)
    if not hasWizard(id) then
        local friend = wizards.getPlayer()
        party[id] = umg.spawn("arena:player", {
            x = friend and friend.x + 8 * id or 0, y = friend and friend.y or 0,
            player = id, wizard = { levels = {} }, sprite = { sheet = "wizard" .. id, tag = "stand" },
        })
        umg.call("arena:wizardEntered", party[id])
    end
    return party[id]
end

umg.on("@playerJoin", wizards.enter)

umg.on("@playerLeave", function(id)
    if umg.exists(party[id]) then
        party[id]:delete()
    end
end)

umg.on("damaged", { with = { "wizard" } }, function(wizard)
    if wizard.health <= 0 and #wizards.getPlayers() > 1 then
        wizard.health, wizard.fallen = 1, {}
    end
end)

local function raise(ghost, dt)
    local friend = wizards.nearest(wizards.getPlayers(), ghost)
    local tended = friend and math.distance(ghost, friend) < RAISE_RADIUS
    ghost.fallen.raised = tended and ghost.fallen.raised + dt / RAISE_SECONDS or 0
    if ghost.fallen.raised >= 1 then
        ghost.fallen = nil
        combat.heal(ghost, ghost.maxHealth / 2)
    end
end

local everyone = umg.group("wizard", "input")

umg.on("@tick", 10, function(dt)
    for wizard in everyone do
        wizard.vx, wizard.vy = (wizard.input.moveX or 0) * SPEED, (wizard.input.moveY or 0) * SPEED
        wizard.sprite.tag = (wizard.vx ~= 0 or wizard.vy ~= 0) and "move" or "stand"
        wizard.opacity = wizard.invulnerability.remaining > 0 and 0.6 or 1
        if wizard.fallen then
            raise(wizard, dt)
        end
    end
end)

return wizards
