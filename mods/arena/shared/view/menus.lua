-- The level-up cards, the pause screen and the end of a run.
local style, upgrades = require("shared.view.style"), require("shared.upgrades")
local graphics, input, state = umg.graphics, umg.input, umg.storage

local CARD_WIDTH = 230
local CARD_HEIGHT = 270
local CARD_GAP = 24

for card = 1, 3 do
    input.define("card" .. card, tostring(card))
end

local function cardCorner(card)
    local width, height = graphics.getDimensions()
    return width / 2 + (card - 1 - #state.cards / 2) * (CARD_WIDTH + CARD_GAP) + CARD_GAP / 2, (height - CARD_HEIGHT) / 2
end

local function cardUnderPointer()
    local pointerX, pointerY = input.getMousePosition()
    for card = 1, #state.cards do
        local x, y = cardCorner(card)
        if pointerX >= x and pointerX < x + CARD_WIDTH and pointerY >= y and pointerY < y + CARD_HEIGHT then
            return card
        end
    end
end

umg.on("@mousemoved", function()
    if state.screen == "choosing" then
        state.card = cardUnderPointer() or state.card
    end
end)

umg.on("@update", function()
    if state.screen ~= "choosing" then
        return
    end
    local step = (input.wasPressed("right") and 1 or 0) - (input.wasPressed("left") and 1 or 0)
    state.card = (state.card - 1 + step) % #state.cards + 1
    local chosen = input.wasPressed("confirm") and state.card or input.wasPressed("aimAtPointer") and cardUnderPointer()
    for card = 1, #state.cards do
        chosen = input.wasPressed("card" .. card) and card or chosen
    end
    if chosen then
        upgrades.choose(chosen)
    end
end)

local function drawCard(card, upgrade)
    local x, y = cardCorner(card)
    local middle = x + CARD_WIDTH / 2
    local level = state.levels[upgrade.id]
    local selected = card == state.card
    graphics.setColor(selected and "#35304f" or "#211d33")
    graphics.rectangle("fill", x, y, CARD_WIDTH, CARD_HEIGHT, 12)
    graphics.setColor(selected and style.GOLD or "#4a4d66")
    graphics.setLineWidth(3)
    graphics.rectangle("line", x, y, CARD_WIDTH, CARD_HEIGHT, 12)
    style.label(card, x + 14, y + 10, 16, style.FAINT, "left")
    style.icon(upgrade.icon, middle, y + 68, 72)
    style.label(upgrade.title, middle, y + 122, 22)
    style.label(level and "Level " .. level + 1 or "New", middle, y + 152, 16, level and style.FAINT or style.GOLD)
    local description = level and upgrade.isWeapon
        and (level % 2 == 0 and "Harder, faster, and one more shot." or "Hits harder and fires faster.") or upgrade.description
    graphics.setColor(style.INK)
    graphics.print(description, middle, y + 186, { align = "center", wrap = CARD_WIDTH - 36 })
end

local function drawCards(width, height)
    style.label("Level " .. state.level, width / 2, (height - CARD_HEIGHT) / 2 - 76, 44, style.GOLD)
    for card, id in ipairs(state.cards) do
        if upgrades.byId[id] then
            drawCard(card, upgrades.byId[id])
        end
    end
    style.label("Click one, press its number, or use the arrows and Enter", width / 2, (height + CARD_HEIGHT) / 2 + 26, 16, style.FAINT)
end

local function drawEnding(title, color)
    return function(width, height)
        local time = style.clock(umg.getWorldTime() - state.startTime)
        style.label(title, width / 2, height / 2 - 110, 56, color)
        local summary = ("Wave %d, level %d, %d slain in %s"):format(state.wave, state.level, state.kills, time)
        style.label(summary, width / 2, height / 2 - 20, 22)
        style.label(("Your best is %d"):format(state.bestKills), width / 2, height / 2 + 14, 18, style.FAINT)
        style.label("Press Enter to play again", width / 2, height / 2 + 70, 20, style.GOLD)
    end
end

local SCREENS = {
    choosing = drawCards,
    won = drawEnding("The Warden has fallen", style.GOLD),
    lost = drawEnding("Game over", "#f0524f"),
    paused = function(width, height)
        style.label("Paused", width / 2, height / 2 - 60, 56)
        style.label("Esc goes on. F5 saves and F9 loads.", width / 2, height / 2 + 20, 20, style.FAINT)
    end,
}

umg.on("drawHud", 10, function(width, height)
    local draw = SCREENS[state.screen]
    if draw then
        graphics.setColor("#0c0a12b8")
        graphics.rectangle("fill", 0, 0, width, height)
        draw(width, height)
    end
end)
