-- Health, experience, the wave, the boss and what the player carries.
local style = require("shared.view.style")
local upgrades = require("shared.upgrades")
local waves = require("shared.waves")
local graphics, state = umg.graphics, umg.storage

local MARGIN = 20
local SLOT = 44
local BANNER_SECONDS = 2.5
local HELP_SECONDS = 8

local bosses = umg.group("boss", "health", "maxHealth")

local function drawVitals(width)
    local player = state.player
    local health = math.max(math.ceil(player.health), 0)
    style.bar(MARGIN, 12, width - 2 * MARGIN, 8, state.experience / upgrades.cost(), "#4a9df0")
    style.bar(MARGIN, 34, 240, 22, health / player.maxHealth, "#e0434a")
    style.label(("%d / %d"):format(health, player.maxHealth), MARGIN + 120, 35, 16)
    style.label("Level " .. state.level, width - MARGIN, 30, 20, style.INK, "right")
    style.label(state.kills .. " slain", width - MARGIN, 56, 16, style.FAINT, "right")
end

local function drawWave(width)
    style.label(("Wave %d of %d"):format(state.wave, waves.COUNT), width / 2, 30, 20)
    local boss = bosses[1]
    if boss then
        style.bar(width / 2 - 220, 64, 440, 18, boss.health / boss.maxHealth, "#9a55d0")
        style.label(boss.boss.title, width / 2, 64, 14)
    else
        style.label(style.clock(math.max(math.ceil(waves.SECONDS - state.waveClock), 0)), width / 2, 56, 16, style.FAINT)
    end
end

local function drawCarried(height)
    local x, y = MARGIN, height - MARGIN - SLOT
    for _, upgrade in ipairs(upgrades.list) do
        local level = state.levels[upgrade.id]
        if level then
            graphics.setColor(style.PANEL)
            graphics.rectangle("fill", x, y, SLOT, SLOT, 6)
            style.icon(upgrade.icon, x + SLOT / 2, y + SLOT / 2, SLOT - 14)
            style.label(level, x + SLOT - 3, y + SLOT - 17, 13, style.GOLD, "right")
            x = x + SLOT + 6
        end
    end
end

local function drawNotices(width, height)
    if state.waveClock < BANNER_SECONDS then
        style.label("Wave " .. state.wave, width / 2, height * 0.22, 52, style.GOLD)
    end
    if umg.getWorldTime() - state.startTime < HELP_SECONDS then
        style.label("WASD or arrows to move. You fire by yourself; hold the mouse button to aim. Esc pauses.", width / 2, height - 110, 18)
    end
end

umg.on("drawHud", function(width, height)
    if state.player then
        drawVitals(width)
        drawWave(width)
        drawCarried(height)
        if state.screen == "playing" then
            drawNotices(width, height)
        end
    end
end)
