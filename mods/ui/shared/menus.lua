-- The open menus, from the bottom up. They are saved with the game, and hold no widgets between ticks.
local check = require("shared.check")
local layout = require("shared.layout")
local looks = require("shared.looks")
local theme = require("shared.theme")
local widgets = require("shared.widgets")

local MAX_OPEN = 64
local MARGIN = 16
local NO_WIDGET = 'ui.open: its function must return one widget, as in return ui.panel({ "Hello" })'
local ANCHORS = {
    topLeft = { 0, 0 }, top = { 0.5, 0 }, topRight = { 1, 0 },
    left = { 0, 0.5 }, center = { 0.5, 0.5 }, right = { 1, 0.5 },
    bottomLeft = { 0, 1 }, bottom = { 0.5, 1 }, bottomRight = { 1, 1 },
}

---@class ui.Options
---@field pause boolean? Stops the world, and dims it, while the menu is open.
---@field onBack fun(menu: ui.Menu, player: integer)|false|nil For Escape and B, in place of closing it. With false they do nothing.
---@field anchor string? "center" by default, or "top", "left", "bottomRight" and so on.
---@field area number[]? The part of the view that it fits into, as shares: `{ 0.5, 0, 0.5, 1 }` is the right half.
---@field passive boolean? Makes it part of the HUD: it takes the pointer, but no keys or focus.
---@field player integer? Whose it is. Without one, any player works it.
---@field localOnly boolean? Shows it only on that player's machine.
---@field theme ui.Theme? Changes to the theme, for this menu.

local OPTIONS = {
    pause = "boolean", onBack = "function or boolean", anchor = ANCHORS, area = "table", passive = "boolean",
    player = "number", localOnly = "boolean", theme = "table",
}

local menus = {}
local stack = {}
local holdsPause = false

-- A game that was paused already stays so when its menus have closed.
local function settlePause()
    local wanted = false
    for _, menu in ipairs(stack) do
        wanted = wanted or menu.options.pause == true
    end
    if wanted and not umg.isPaused() or not wanted and holdsPause then
        holdsPause = wanted
        umg.setPaused(wanted)
    end
end

---An open menu.
---@class ui.Menu
---@field close fun(self: ui.Menu) Closes it, if it is still open.
---@field isOpen fun(self: ui.Menu): boolean

local function close(self)
    for i, menu in ipairs(stack) do
        if menu == self then
            table.remove(stack, i)
            break
        end
    end
    settlePause()
end

local function isOpen(self)
    for _, menu in ipairs(stack) do
        if menu == self then
            return true
        end
    end
    return false
end

local function settleFocus(menu, sheet)
    local first, preferred
    for _, control in ipairs(sheet.controls) do
        if control.key == menu.focus then
            sheet.focus = control
            return
        elseif not control.disabled then
            first = first or control
            preferred = preferred or control.focus and control
        end
    end
    -- When the focused control has gone, the one that took its place follows it.
    local heir = menu.focusIndex and sheet.controls[math.min(menu.focusIndex, #sheet.controls)]
    sheet.focus = not menu.options.passive and (heir or preferred or first) or nil
    menu.caret = nil
end

local function layOut(menu)
    local root = menu.build(menu)
    if type(root) ~= "table" or not root.kind then
        local fault = type(root) == "table" and root.fault or NO_WIDGET
        local source = debug.getinfo(menu.build, "S")
        error(("%s:%d: %s"):format(source.short_src, source.linedefined, fault), 0)
    end
    return layout.sheet(root, theme.with(menu.options.theme), menu.scroll)
end

-- A menu that has failed shows why, and is tried again in each tick, so that it comes back when its code is mended.
local function layOutFailed(menu)
    local ok, result = pcall(layOut, menu)
    if ok then
        menu.failed = false
        return result
    end
    local leave = widgets.button({ "Close", onPress = menu.close })
    local notice = widgets.panel({ width = 480, "This menu has an error.", tostring(result), leave })
    return layout.sheet(notice, theme.with(nil), menu.scroll)
end

-- An error is left to the engine to report, with its traceback, and leaves `failed` set.
local function layOutWorking(menu)
    menu.failed = true
    local sheet = layOut(menu)
    menu.failed = false
    return sheet
end

---Asks a menu for its widgets, and lays them out.
function menus.sheet(menu)
    local sheet = (menu.failed and layOutFailed or layOutWorking)(menu)
    settleFocus(menu, sheet)
    menus.focus(menu, sheet, sheet.focus)
    return sheet
end

---Notes where the focus is, for the next tick's sheet.
function menus.focus(menu, sheet, control)
    sheet.focus = control
    menu.focus = control and control.key
    menu.focusIndex = control and control.index
end

---Keeps what the frames until the next tick will show.
function menus.show(menu, sheet)
    menu.width, menu.height = sheet.root.w, sheet.root.h
    menu.dim = menu.options.pause and sheet.theme.dim
    menu.strokes = looks(menu, sheet)
end

---Returns the point of a view that has a menu's top left corner, and its scale: a menu shrinks to fit.
function menus.placement(menu, viewWidth, viewHeight)
    local area, anchor = menu.options.area or { 0, 0, 1, 1 }, ANCHORS[menu.options.anchor or "center"]
    local w, h = math.max(area[3] * viewWidth - 2 * MARGIN, 1), math.max(area[4] * viewHeight - 2 * MARGIN, 1)
    local scale = math.min(1, w / math.max(menu.width, 1), h / math.max(menu.height, 1))
    local x = area[1] * viewWidth + MARGIN + (w - menu.width * scale) * anchor[1]
    local y = area[2] * viewHeight + MARGIN + (h - menu.height * scale) * anchor[2]
    return math.floor(x), math.floor(y), scale
end

---Returns a player's pointer in a menu's own coordinates, and whether it is over the menu.
function menus.pointer(menu, id)
    local player = umg.player(id)
    local left, top, scale = menus.placement(menu, player.getViewSize())
    local viewX, viewY = player.getMousePosition()
    local x, y = (viewX - left) / scale, (viewY - top) / scale
    return x, y, x >= 0 and x < menu.width and y >= 0 and y < menu.height
end

---Returns the open menus. Do not change the list.
function menus.all()
    return stack
end

---Lists from the top down the menus that a player can reach, or that anyone can: the last may be one that takes keys.
function menus.reachable(id)
    local found = {}
    for i = #stack, 1, -1 do
        local menu = stack[i]
        if not id or (menu.options.player or id) == id then
            table.insert(found, menu)
            if not menu.options.passive then
                return found, menu
            end
        end
    end
    return found, nil
end

local function isArea(area)
    for i = 1, 4 do
        if type(area[i]) ~= "number" or not (area[i] >= 0 and area[i] <= 1) then
            return false
        end
    end
    return true
end

-- The engine refuses even a change that changes nothing.
local function isDrawing()
    return not pcall(umg.setPaused, umg.isPaused())
end

local function faultOf(build, options)
    local area = options.area
    if type(build) ~= "function" then
        return "give a function that returns a widget, as in ui.open(function() return ui.panel({ \"Hello\" }) end)"
    elseif isDrawing() then
        return "a menu draws itself; open it once, from @createWorld or @update, and not while drawing"
    elseif options.player and (options.player % 1 ~= 0 or options.player < 1 or options.player > (umg.getMaxPlayers() or 1)) then
        return ("there is no player %s, as the game is for %d"):format(options.player, umg.getMaxPlayers() or 1)
    elseif #stack >= MAX_OPEN then
        return ("%d menus are open already; open a menu once, not in every tick"):format(MAX_OPEN)
    elseif options.localOnly and not options.player then
        return "localOnly needs a player"
    elseif area and not isArea(area) then
        return "area must be four numbers from 0 to 1: x, y, width and height, as shares of the view"
    end
    return options.theme and check(options.theme, theme.TYPES)
end

---Opens a menu over the others. Its function is called now and in every tick, and returns the widget to show.
---@param build fun(menu: ui.Menu): table
---@param options ui.Options?
---@return ui.Menu
function menus.open(build, options)
    options = options or {}
    local fault = check(options, OPTIONS) or faultOf(build, options)
    if fault then
        error("ui.open: " .. fault, 2)
    end
    -- `fresh` keeps the press that opened it from working it too.
    local menu = { build = build, options = table.shallowCopy(options), scroll = {}, held = {}, fresh = true }
    -- Closures, so that `onPress = menu.close` works too.
    function menu.close() close(menu) end
    function menu.isOpen() return isOpen(menu) end
    menus.show(menu, menus.sheet(menu))
    table.insert(stack, menu)
    settlePause()
    return menu
end

---Closes every menu.
function menus.closeAll()
    stack = {}
    settlePause()
end

---Says whether a menu that takes keys is open, for this player or for any.
---@param player integer?
---@return boolean
function menus.isOpen(player)
    local _, top = menus.reachable(player)
    return top ~= nil
end

---Says whether a player's keys are going into a text field.
---@param player integer? 1 by default.
---@return boolean
function menus.isTyping(player)
    local _, top = menus.reachable(player or 1)
    return top ~= nil and top.caret ~= nil
end

---Says whether a player's pointer is over a menu, so that a click is not meant for the world.
---@param player integer? 1 by default.
---@return boolean
function menus.isPointerOver(player)
    for _, menu in ipairs((menus.reachable(player or 1))) do
        local _, _, over = menus.pointer(menu, player or 1)
        if over then
            return true
        end
    end
    return false
end

return menus
