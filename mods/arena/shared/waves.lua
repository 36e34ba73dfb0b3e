-- Ten waves, each thicker and tougher than the last. The fifth and the tenth end only when their boss falls.
local crypt, run, wizards = require("shared.crypt"), require("shared.run"), require("shared.wizards")

local waves = { COUNT = 10, SECONDS = 45, number = 1, startTime = 0 }

local BOSSES = { [5] = "arena:warden", [10] = "arena:lich" }
local MAX_ENEMIES = 6000
local SAFE_DISTANCE = 480
local WARNING_SECONDS = 0.9
local SECONDS_BETWEEN_HORDES = 9

---A kind of enemy that waves may bring.
---@class arena.Enemy
---@field type string An entity type with `enemy`, `health` and a `hitbox`.
---@field firstWave integer? 1 by default.
---@field weight number? How often it comes; a slime's is 10, and the default 3.

---@type arena.Enemy[]
local roster = {}
local enemies, bosses = umg.group("enemy"), umg.group("boss")

---Puts a kind of enemy into the waves. Call it while loading.
---@param enemy arena.Enemy
function waves.addEnemy(enemy)
    if type(enemy) ~= "table" or type(enemy.type) ~= "string" then
        error('arena.addEnemy needs a table such as { type = "frost:yeti", firstWave = 2, weight = 3 }', 2)
    end
    table.insert(roster, { type = enemy.type, firstWave = enemy.firstWave or 1, weight = enemy.weight or 3 })
end

local function pickType()
    local total, picked = 0, nil
    for _, enemy in ipairs(roster) do
        if enemy.firstWave <= waves.number then
            total = total + enemy.weight
            picked = math.random() * total <= enemy.weight and enemy.type or picked
        end
    end
    return picked
end

-- A ring on the floor gives fair warning of each arrival.
umg.defineEntityType("arena:portal", {
    circle = { radius = 16, lineWidth = 4, color = "#c890ff" }, light = { radius = 150, color = "#a050ff" }, drawDepth = 0.5,
})
-- Enemies are about to arrive, with their health multiplied by `toughness`.
umg.defineEvent("arena:portalOpened", { "portal: entity", "type: string", "toughness: number" })

local function pour(portal, enemyType, count, toughness)
    umg.wait(WARNING_SECONDS)
    umg.call("arena:portalOpened", portal, enemyType, toughness)
    for i = 1, count do
        -- A saved portal may be for a mod that has gone.
        if server.entities[enemyType] and (count == 1 or #enemies < MAX_ENEMIES) then
            local enemy = umg.spawn(enemyType, { x = portal.x + math.random(-30, 30), y = portal.y + math.random(-30, 30) })
            enemy.health = enemy.health * toughness
            enemy.maxHealth = enemy.health
        end
        if i % 2 == 0 then
            umg.wait()
        end
    end
    portal:delete()
end

local function summon(enemyType, count, toughness)
    local standing = wizards.getPlayers()
    if #standing > 0 and not run.ending then
        local x, y = crypt.placeAwayFrom(standing[math.random(#standing)], SAFE_DISTANCE)
        local portal = umg.spawn("arena:portal", { x = x, y = y })
        portal.circle.radius = count > 1 and 44 or 16
        umg.task(portal, function() pour(portal, enemyType, count, toughness) end)
    end
end

local function pressure()
    return umg.settings.difficulty * (0.6 + 0.4 * math.max(#umg.getPlayers(), 1))
end

local function sendStragglers()
    while true do
        summon(pickType(), 1, 1.24 ^ (waves.number - 1))
        umg.wait(1 / ((0.5 + 0.6 * waves.number) * pressure()))
    end
end

local function sendHordes()
    while true do
        local wave = waves.number
        for _ = 1, 2 + math.floor(wave / 2) do
            summon("arena:mite", math.ceil((8 + 3 * wave + 2.2 * wave ^ 2) * pressure()), 1.14 ^ (wave - 1))
        end
        umg.wait(SECONDS_BETWEEN_HORDES * (BOSSES[wave] and 3 or 1))
    end
end

local function playWaves()
    for wave = umg.settings.firstWave, waves.COUNT do
        waves.number, waves.startTime = wave, umg.getWorldTime()
        umg.call("arena:waveStarted", wave)
        if BOSSES[wave] then
            summon(BOSSES[wave], 1, 0.4 + 0.6 * math.max(#umg.getPlayers(), 1))
        end
        umg.wait(BOSSES[wave] and 2 * WARNING_SECONDS or waves.SECONDS)
        while #bosses > 0 do
            umg.wait()
        end
    end
    run.finish(true)
end

-- The tasks belong to an entity, so they end when the next run clears the world.
umg.on("arena:runStarted", function()
    local director = umg.spawn({ directsWaves = true })
    umg.task(director, playWaves)
    umg.task(director, sendStragglers)
    umg.task(director, sendHordes)
end)

return waves
