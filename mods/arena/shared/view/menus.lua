-- The level-up cards, the pause menu and the end of a run.
local run, unlocks = require("shared.run"), require("shared.unlocks")
local upgrades, waves, wizards = require("shared.upgrades"), require("shared.waves"), require("shared.wizards")

local GOLD, FAINT = "#ffe066", "#b9bfcf"
-- With friends waiting, a wizard who does not choose gets the first card.
local TICKS_TO_CHOOSE = 20 * 60
local AREAS = {
    { { 0, 0, 1, 1 } },
    { { 0, 0, 1, 0.5 }, { 0, 0.5, 1, 0.5 } },
    { { 0, 0, 0.5, 0.5 }, { 0.5, 0, 0.5, 0.5 }, { 0, 0.5, 1, 0.5 } },
    { { 0, 0, 0.5, 0.5 }, { 0.5, 0, 0.5, 0.5 }, { 0, 0.5, 0.5, 0.5 }, { 0.5, 0.5, 0.5, 0.5 } },
}

for card = 1, 3 do
    umg.input.define("card" .. card, tostring(card))
end

-- By player: the wizard, the ids on offer, the menu and how long it has been open.
local offers = {}
local pause

local function heading(text, color)
    return ui.label({ text, size = 36, font = "bold", align = "center", color = color or GOLD })
end

local function choose(offer, id)
    offer.menu:close()
    if upgrades.byId[id] and umg.exists(offer.wizard) then -- a saved offer may be from a mod that has gone
        upgrades.grant(id, offer.wizard)
    end
end

local function card(offer, upgrade)
    local level = offer.wizard.wizard.levels[upgrade.id]
    local improvement = level and upgrade.isWeapon and (level % 2 == 0 and "Stronger, and one more." or "Stronger.")
    return ui.button({
        width = 210, height = 230, padding = 16, onPress = function() choose(offer, upgrade.id) end,
        ui.image({ upgrade.icon, width = 64, height = 64 }),
        ui.label({ upgrade.title, size = 21, font = "bold", align = "center" }),
        ui.label({ level and "Level " .. level + 1 or "New", size = 15, align = "center", color = level and FAINT or GOLD }),
        ui.label({ improvement or upgrade.description, size = 16, align = "center", grow = 1 }),
    })
end

local function offerCards(wizard, area)
    local offer = { wizard = wizard, ids = upgrades.deal(wizard), ticks = 0 }
    if #offer.ids == 0 then
        return
    end
    local title = #umg.getPlayers() > 1 and "Player " .. wizard.player or "Level " .. upgrades.level
    offers[wizard.player] = offer
    offer.menu = ui.open(function()
        local cards = {}
        for i, id in ipairs(offer.ids) do
            cards[i] = upgrades.byId[id] and card(offer, upgrades.byId[id])
        end
        return ui.column({ heading(title, wizards.COLORS[wizard.player]), ui.row({ cards, gap = 16 }) })
    end, { pause = true, onBack = false, player = wizard.player, area = area })
end

umg.on("arena:levelReached", function()
    local standing = wizards.getPlayers()
    for i, wizard in ipairs(standing) do
        offerCards(wizard, AREAS[#standing][i])
    end
end)

local function hurry(offer, id)
    offer.ticks = offer.ticks + 1
    local late = offer.ticks > TICKS_TO_CHOOSE and #umg.getPlayers() > 1 or not umg.exists(offer.wizard)
    for i, upgrade in ipairs(offer.ids) do
        if late or umg.player(id).wasPressed("card" .. i) then
            choose(offer, upgrade)
            return
        end
    end
end

local function featList()
    local rows = {}
    for i, feat in ipairs(unlocks.FEATS) do
        local upgrade, done = upgrades.byId[feat.upgrade], math.min(unlocks.get(feat.record), feat.needs)
        rows[i] = ui.row({
            ui.image({ upgrade.icon, width = 32, height = 32, color = done < feat.needs and "#606060" or nil }),
            ui.column({ upgrade.title, ui.label({ feat.feat, size = 14, color = FAINT }), gap = 0, grow = 1 }),
            ui.bar({ value = done / feat.needs, width = 120 }),
        })
    end
    return ui.column({ rows, padding = 8 })
end

local function pauseMenu(menu)
    return ui.panel({
        width = 420,
        heading("Paused"),
        featList(),
        ui.button({ "Resume", onPress = function() menu:close() end }),
        ui.button({ "Start again", onPress = run.start }),
        ui.button({ "Saves and options", onPress = umg.openMenu }),
    })
end

umg.on("@update", function()
    for id = 1, #wizards.COLORS do
        if offers[id] and offers[id].menu:isOpen() then
            hurry(offers[id], id)
        end
    end
    for _, id in ipairs(umg.getPlayers()) do
        local player = umg.player(id)
        local asked = player.wasPressed("pause") and not player.isRemote()
        if asked and not ui.isOpen() then
            pause = ui.open(pauseMenu, { pause = true, player = id })
        elseif asked and pause then
            pause:close()
        end
    end
end)

umg.on("arena:runEnded", function(won)
    local seconds = math.floor(umg.getWorldTime() - run.startTime)
    unlocks.reach("bestKills", run.kills)
    ui.open(function()
        return ui.panel({
            width = 460,
            heading(won and "The crypt is yours" or "Game over", not won and "#f0524f" or nil),
            ui.label({ ("Wave %d, %d slain in %d:%02d"):format(waves.number, run.kills, seconds / 60, seconds % 60), align = "center" }),
            ui.label({ ("Your best is %d"):format(unlocks.get("bestKills")), align = "center", color = FAINT }),
            featList(),
            ui.button({ "Play again", onPress = run.start }),
            ui.button({ "Saves and options", onPress = umg.openMenu }),
        })
    end, { pause = true, onBack = false })
end)
