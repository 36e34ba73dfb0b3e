-- The part of the HUD round the edges: parts, stores, the score and messages.

local mission, palette = require("shared.mission"), require("shared.view.palette")
local roster, weapons = require("shared.roster"), require("shared.weapons")
local g = umg.graphics

local MARGIN = 18
local PANEL_WIDTH = 264
-- In a narrower view, a banner has no room beside the freighter's panel.
local WIDE_VIEW = 1100
local ROW = 15
local DIAGRAM = 72
local BANNER_SECONDS = 4.5
local WARNING_SECONDS = 2.5
local HELP_SECONDS = 15
local HURT_SECONDS = 0.4
local SMALL, HEADING = { size = 12 }, { size = 13, font = "bold" }
local CONTROLS = {
    { "WASD, mouse", "steer" }, { "Space, click", "guns" }, { "F, right click", "missile" }, { "Shift", "boost" },
    { "C", "brake, to turn" }, { "Q E", "roll" }, { "I J K L", "slide" }, { "T", "next target" }, { "P", "pause" },
    { "F10, pad Back", "menu" },
}

---Turns "leftWing" into "left wing", and "container1" into "container 1".
local function spaced(name)
    return (name:gsub("[%u%d]", " %0"):lower())
end

local function bar(x, y, width, share, red, green, blue)
    g.setColor(1, 1, 1, 0.12)
    g.rectangle("fill", x, y, width, 5)
    g.setColor(red, green, blue)
    g.rectangle("fill", x, y, width * math.min(1, share), 5)
end

local function backing(x, y, width, height, opacity)
    g.setColor(0.02, 0.04, 0.09, 0.7 * opacity)
    g.rectangle("fill", x, y, width, height, 6)
end

local function panelHeight(ship)
    return 38 + math.max(DIAGRAM, ROW * #ship.Parts.defs)
end

local function drawPanel(ship, x, y, color)
    local height, parts = panelHeight(ship), ship.Parts
    backing(x, y, PANEL_WIDTH, height, 1)
    g.setColor(color)
    g.print(ship.title:upper(), x + 12, y + 7, HEADING)
    g.print(("%d%%"):format(math.ceil(100 * parts:totalHp() / parts:totalMaxHp())), x + PANEL_WIDTH - 12, y + 7,
        { size = 13, font = "mono", align = "right" })
    ships.drawParts(ship, x + 12 + DIAGRAM / 2, y + 10 + height / 2, DIAGRAM)
    for at, part in ipairs(ships.partStatus(ship)) do
        local top = y + 14 + ROW * at
        g.setColor(part.destroyed and palette.enemy or palette.dim)
        g.print(spaced(part.name), x + DIAGRAM + 26, top, SMALL)
        bar(x + PANEL_WIDTH - 92, top + 6, 80, part.hp / part.maxHp, ships.partColor(part))
    end
end

local function drawStores(player, x, y)
    g.setColor(palette.dim)
    g.print("boost", x, y, SMALL)
    g.print("missiles", x + 126, y, SMALL)
    bar(x + 38, y + 6, 74, player.energy, player.drained and 1 or 0.36, player.drained and 0.4 or 0.78, player.drained and 0.3 or 1)
    for i = 1, weapons.MISSILES do
        local ready = player.missiles >= i
        bar(x + 156 + 22 * i, y + 6, 18, math.max(0, player.missiles - i + 1), ready and 1 or 0.5, ready and 0.82 or 0.45, 0.4)
    end
end

local function drawScore(state, right)
    backing(right - 110, MARGIN, 110, 100, 1)
    g.setColor(palette.gold)
    g.print(state.score, right - 12, MARGIN + 4, { size = 30, font = "bold", align = "right" })
    g.setColor(palette.dim)
    g.print(("best %d\nwave %d of %d\n%d hostile"):format(umg.storage.best, math.max(1, state.wave), #mission.WAVES, #roster.enemies),
        right - 12, MARGIN + 42, { size = 13, align = "right" })
end

---Returns how opaque something is that fades out in the last second of its time.
local function fading(since, seconds)
    return math.clamp(seconds - (g.getTime() - since), 0, 1)
end

local function centred(text, width, y, size, font)
    g.print(text, width / 2, y, { size = size, font = font, align = "center" })
end

local function drawEnding(state, width, height)
    local shown = math.clamp(g.getTime() - state.since - 0.5, 0, 1)
    g.setColor(0, 0.01, 0.04, 0.6 * shown)
    g.rectangle("fill", 0, 0.2 * height - 16, width, 176)
    g.setColor(state.phase == "won" and palette.friend or palette.enemy, shown)
    centred(state.banner.title, width, 0.2 * height, 48, "bold")
    g.setColor(palette.text, shown)
    centred(state.banner.detail, width, 0.2 * height + 66, 18)
    g.setColor(palette.gold, shown)
    centred(("Score %d.  Press Enter to fly again."):format(state.score), width, 0.2 * height + 112, 20, "bold")
end

local function drawControls(x, y, opacity)
    backing(x - 100, y + 8, 204, 18 * #CONTROLS + 18, opacity)
    for i, control in ipairs(CONTROLS) do
        g.setColor(palette.gold, opacity)
        g.print(control[1], x - 6, y + 18 * i, { size = 13, align = "right" })
        g.setColor(palette.text, opacity)
        g.print(control[2], x + 6, y + 18 * i, { size = 13 })
    end
end

local function drawPause(width, height)
    g.setColor(0, 0.01, 0.04, 0.7)
    g.rectangle("fill", 0, 0, width, height)
    g.setColor(palette.text)
    centred("Paused", width, height / 2 - 140, 40, "bold")
    drawControls(width / 2, height / 2 - 90, 1)
end

local function drawMessages(state, freighter, width, height)
    local shown = fading(state.banner.since, BANNER_SECONDS)
    g.setColor(palette.text, shown)
    local top = 0.09 * height
    if freighter and width < WIDE_VIEW then
        top = math.max(top, MARGIN + panelHeight(freighter) + 4)
    end
    centred(state.banner.title, width, top, 30, "bold")
    centred(state.banner.detail, width, top + 42, 16)
    if state.warning then
        g.setColor(palette.enemy, fading(state.warning.since, WARNING_SECONDS))
        centred(state.warning.text:upper(), width, math.max(0.26 * height, top + 70), 20, "bold")
    end
    drawControls(MARGIN + 100, math.max(height / 2 - 120, top + 60), fading(state.began, HELP_SECONDS))
end

umg.on("drawHud", 10, function(width, height)
    local state = umg.storage.mission
    local player = roster.player()
    local freighter = roster.freighter()
    if mission.isOver() or not player then
        return drawEnding(state, width, height)
    end
    if player.lastHit then
        g.setColor(1, 0.1, 0.05, 0.35 * fading(player.lastHit, HURT_SECONDS))
        g.rectangle("fill", 0, 0, width, height)
    end
    local top, target = height - MARGIN - panelHeight(player), player.Guns.target
    drawPanel(player, MARGIN, top, palette.friend)
    drawStores(player.Player, MARGIN + 2, top - 22)
    if freighter then
        local underFire = freighter.lastHit and fading(freighter.lastHit, 1) > 0
        drawPanel(freighter, MARGIN, MARGIN, underFire and palette.enemy or palette.friend)
    end
    if target then
        drawPanel(target, width - MARGIN - PANEL_WIDTH, height - MARGIN - panelHeight(target),
            target.Pilot.huntsCargo and palette.breaker or palette.enemy)
    end
    drawScore(state, width - MARGIN)
    if not umg.isPaused() then
        drawMessages(state, freighter, width, height)
    end
end)

umg.on("drawHud", 20, function(width, height)
    if umg.isPaused() then
        drawPause(width, height)
    end
end)
