-- Ten waves, each thicker and tougher than the last. The fifth and the tenth end only when the Warden falls.
local level, run = require("shared.level"), require("shared.run")
local state = umg.storage

local waves = { COUNT = 10, SECONDS = 50 }

local BOSS_EVERY = 5
local MAX_ENEMIES = 260
local SAFE_DISTANCE = 380
local WARNING_SECONDS = 0.9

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
        if enemy.firstWave <= state.wave then
            total = total + enemy.weight
            picked = math.random() * total <= enemy.weight and enemy.type or picked
        end
    end
    return picked
end

-- A ring on the floor gives fair warning of each arrival.
umg.defineEntityType("arena:portal", { circle = { radius = 16, lineWidth = 3, color = "#b872e8a0" }, drawDepth = 0 })
-- An enemy arrives, with its health multiplied by `toughness`.
umg.defineEvent("arena:portalOpened", { "portal: entity", "type: string", "toughness: number" })

local function summon(player, enemyType, toughness)
    local x, y = level.placeAwayFrom(player, SAFE_DISTANCE)
    umg.after(WARNING_SECONDS, "arena:portalOpened", umg.spawn("arena:portal", { x = x, y = y }), enemyType, toughness)
end

umg.on("arena:portalOpened", function(portal, enemyType, toughness)
    portal:delete()
    if server.entities[enemyType] then -- a saved portal may be for a mod that has gone
        local enemy = umg.spawn(enemyType, { x = portal.x, y = portal.y })
        enemy.health = enemy.health * toughness
        enemy.maxHealth = enemy.health
    end
end)

local function startWave(wave, player)
    state.wave, state.waveClock, state.owed = wave, 0, 3 * wave
    if wave % BOSS_EVERY == 0 then
        summon(player, "arena:warden", 2.2 * (wave / BOSS_EVERY) ^ 2.4)
    end
    umg.call("arena:waveStarted", wave)
end

umg.on("arena:runStarted", function(player)
    startWave(umg.settings.firstWave, player)
end)

umg.on("@tick", 5, function(dt)
    local player, wave = run.getPlayer(), state.wave
    if not player or state.ending then
        return
    end
    local bossWave = wave % BOSS_EVERY == 0
    state.waveClock = state.waveClock + dt
    state.owed = state.owed + dt * (0.6 + 0.8 * wave) * (bossWave and 0.5 or 1) * umg.settings.difficulty
    if state.owed >= 1 then
        state.owed = state.owed - 1
        if #enemies < MAX_ENEMIES then
            summon(player, pickType(), 1.22 ^ (wave - 1))
        end
    end
    local bossBeaten = #bosses == 0 and state.waveClock > 2 * WARNING_SECONDS
    if bossWave and bossBeaten and wave == waves.COUNT then
        run.finish(true)
    elseif bossWave and bossBeaten or not bossWave and state.waveClock >= waves.SECONDS then
        startWave(wave + 1, player)
    end
end)

umg.on("died", { with = { "enemy" } }, function()
    state.kills = state.kills + 1
end)

return waves
