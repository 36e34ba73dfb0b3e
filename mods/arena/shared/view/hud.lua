-- Health, experience, the wave, the boss and what each wizard carries.
local run, upgrades = require("shared.run"), require("shared.upgrades")
local waves, wizards = require("shared.waves"), require("shared.wizards")
local graphics = umg.graphics

local INK, FAINT, GOLD, PANEL = "#f6f2ea", "#b9bfcf", "#ffe066", "#14101cd8"
local HELP = "Move with WASD or a stick. You fire by yourself.\nHold the mouse button or the right stick to aim."
local MARGIN, SLOT = 20, 28
local BANNER_SECONDS, HELP_SECONDS = 2.5, 8

local bosses, enemies, everyone = umg.group("boss", "health", "maxHealth"), umg.group("enemy"), umg.group("wizard")
local banner = { text = "", shownAt = -math.huge }

local function announce(text)
    banner.text, banner.shownAt = text, umg.getWorldTime()
end

umg.on("arena:waveStarted", -1, function(wave) announce("Wave " .. wave) end)
umg.on("arena:unlocked", function(id) announce(upgrades.byId[id].title .. " unlocked") end)

local function label(text, x, y, size, color, align)
    local font = { size = size, font = "bold", align = align or "center" }
    graphics.setColor("#000000b0")
    graphics.print(text, x + 1, y + 2, font)
    graphics.setColor(color or INK)
    graphics.print(text, x, y, font)
end

local function bar(x, y, width, height, share, color)
    graphics.setColor(PANEL)
    graphics.rectangle("fill", x - 3, y - 3, width + 6, height + 6, 5)
    graphics.setColor(color)
    graphics.rectangle("fill", x, y, width * math.clamp(share, 0, 1), height, 3)
end

local function drawWizard(wizard, x, bottom, width)
    local health = wizard.fallen and 0 or math.max(math.ceil(wizard.health), 0)
    bar(x, bottom - 18, width, 18, wizard.fallen and wizard.fallen.raised or health / wizard.maxHealth, wizards.COLORS[wizard.player])
    label(wizard.fallen and "Go to a friend" or ("%d / %d"):format(health, wizard.maxHealth), x + width / 2, bottom - 18, 14)
    local slot, slotsInRow = 0, math.max(math.floor(width / (SLOT + 2)), 1)
    for _, upgrade in ipairs(upgrades.list) do
        local level = wizard.wizard.levels[upgrade.id]
        if level then
            local left, top = x + slot % slotsInRow * (SLOT + 2), bottom - 24 - (1 + math.floor(slot / slotsInRow)) * (SLOT + 2)
            graphics.setColor(PANEL)
            graphics.rectangle("fill", left, top, SLOT, SLOT, 4)
            graphics.setColor(1, 1, 1)
            graphics.draw(upgrade.icon, left + SLOT / 2, top + SLOT / 2, 0, (SLOT - 6) / math.max(graphics.getImageSize(upgrade.icon)))
            label(level, left + SLOT - 1, top + SLOT - 13, 11, GOLD, "right")
            slot = slot + 1
        end
    end
end

local function drawWave(width)
    label(("Wave %d of %d"):format(waves.number, waves.COUNT), width / 2, 28, 20)
    local boss = bosses[1]
    if boss then
        bar(width / 2 - 200, 60, 400, 18, boss.health / boss.maxHealth, "#9a55d0")
        label(boss.boss.title, width / 2, 60, 14)
    else
        label(math.max(math.ceil(waves.startTime + waves.SECONDS - umg.getWorldTime()), 0), width / 2, 54, 16, FAINT)
    end
end

umg.on("drawHud", function(width, height)
    bar(MARGIN, 12, width - 2 * MARGIN, 6, upgrades.experience / upgrades.cost(), "#8ff0ff")
    label("Level " .. upgrades.level, MARGIN, 28, 20, INK, "left")
    label(run.kills .. " slain", width - MARGIN, 28, 20, INK, "right")
    label(#enemies .. " coming", width - MARGIN, 54, 16, FAINT, "right")
    if not ui.isOpen() then -- the heading of a player's cards can reach the top
        drawWave(width)
    end
    local share = (width - MARGIN) / #wizards.COLORS
    for wizard in everyone do
        drawWizard(wizard, MARGIN + (wizard.player - 1) * share, height - MARGIN, share - MARGIN)
    end
    local now = umg.getWorldTime()
    if now - banner.shownAt < BANNER_SECONDS and not ui.isOpen() then
        label(banner.text, width / 2, height * 0.2, 48, GOLD)
    end
    if now - run.startTime < HELP_SECONDS and not ui.isOpen() then
        label(HELP, width / 2, height - 160, 18)
    end
end)
