-- The open menus, from the bottom up. They are saved with the game, and hold no widgets between ticks.
local check = require("shared.check")
local layout = require("shared.layout")
local looks = require("shared.looks")
local theme = require("shared.theme")

local MAX_OPEN = 64
local MARGIN = 16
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

local Menu = {}
Menu.__index = Menu

function Menu:close()
    for i, menu in ipairs(stack) do
        if menu == self then
            table.remove(stack, i)
            break
        end
    end
    settlePause()
end

function Menu:isOpen()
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

---Asks a menu for its widgets, and lays them out. If that fails, `building` stays set, and the next tick closes the menu.
function menus.sheet(menu)
    menu.building = true
    local root = menu.build(menu)
    if type(root) ~= "table" or not root.kind then
        error('ui.open: its function must return one widget, as in return ui.panel({ "Hello" })', 0)
    end
    local sheet = layout.sheet(root, theme.with(menu.options.theme), menu.scroll)
    menu.building = false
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

local function faultOf(build, options)
    local area = options.area
    if type(build) ~= "function" then
        return "give a function that returns a widget, as in ui.open(function() return ui.panel({ \"Hello\" }) end)"
    elseif #stack >= MAX_OPEN then
        return ("%d menus are open already; open a menu once, not in every tick"):format(MAX_OPEN)
    elseif options.localOnly and not options.player then
        return "localOnly needs a player"
    elseif area and not (tonumber(area[1]) and tonumber(area[2]) and tonumber(area[3]) and tonumber(area[4])) then
        return "area must be four numbers: x, y, width and height, as shares of the view"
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
    local menu = setmetatable({ build = build, options = table.shallowCopy(options), scroll = {}, held = {}, fresh = true }, Menu)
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
