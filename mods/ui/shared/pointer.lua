-- Works a menu with the mouse or a finger. A click counts when it begins and ends on one control.
local control = require("shared.control")
local layout = require("shared.layout")
local menus = require("shared.menus")
local typing = require("shared.typing")

local WHEEL_STEP = 48

-- The last is the innermost.
local function under(nodes, x, y)
    for i = #nodes, 1, -1 do
        if layout.contains(nodes[i], x, y) then
            return nodes[i]
        end
    end
end

local function grab(menu, node, list, player, x)
    local onScrollbar = list and list.overflow > 0 and x >= list.x + list.w - 2 * layout.SCROLLBAR
    menu.grip = { player = player, list = onScrollbar and list.key, control = not onScrollbar and node and node.key }
    if not node or node.kind ~= "field" then
        menu.caret = nil
    end
end

local function drag(menu, sheet, player, x, y)
    for _, list in ipairs(sheet.lists) do
        if list.key == menu.grip.list then
            menu.scroll[list.key] = (y - list.y) / list.h * (list.h + list.overflow) - list.h / 2
        end
    end
    local node = sheet.focus
    if node and node.key == menu.grip.control and node.kind == "slider" then
        local start, length = layout.track(node, sheet.theme)
        local low = node.min or 0
        -- A click on its caption only takes the focus.
        menu.grip.sliding = menu.grip.sliding or x >= start - sheet.theme.padding
        if menu.grip.sliding then
            control.slide(node, low + (x - start) / length * ((node.max or 1) - low), player)
        end
    end
end

local function click(menu, sheet, node, player, x)
    if node.kind == "field" and x >= node.x + node.w - node.h and not node.disabled then
        typing.openKeys(menu, node, player)
    elseif node.kind == "field" then
        typing.begin(menu, node)
    elseif node.kind ~= "slider" then
        control.press(sheet, node, player)
    end
end

---Gives one player's pointer in this tick to a menu, and says whether it is over it.
return function(menu, sheet, player, heard)
    local x, y, over = menus.pointer(menu, player)
    local node, list = under(sheet.controls, x, y), under(sheet.lists, x, y)
    local hovering = heard.moved and not menu.grip and not menu.caret
    if (hovering or heard.pressed) and (node or menu.options.passive) then
        control.focus(menu, sheet, node, player)
    end
    if list and heard.wheel ~= 0 then
        menu.scroll[list.key] = list.scroll - heard.wheel * WHEEL_STEP
    end
    if heard.pressed then
        grab(menu, node, list, player, x)
    end
    local grip = menu.grip
    if grip and grip.player == player then
        drag(menu, sheet, player, x, y)
        if heard.released or not umg.player(player).isKeyDown("mouse1") then
            menu.grip = nil
        end
        if heard.released and node and node.key == grip.control then
            click(menu, sheet, node, player, x)
        end
    end
    return over
end
