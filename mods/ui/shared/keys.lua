-- Works a menu with the keyboard or a gamepad.
local control = require("shared.control")
local typing = require("shared.typing")

umg.input.define("ui:back", "escape", "pad:b")
umg.input.define("ui:next", "tab")
-- Where two share a keyboard, Return is the second player's.
umg.input.define("ui:press", "space")

local DIRECTIONS = { { "left", -1, 0 }, { "right", 1, 0 }, { "up", 0, -1 }, { "down", 0, 1 } }
local SCROLL_STEP = 40

local function gapBetween(start, length, otherStart, otherLength)
    return math.max(otherStart - start - length, start - otherStart - otherLength, 0)
end

-- The control that is nearest in a direction. Past the last, `ahead` is negative and the farthest behind is nearest, which wraps round.
local function neighbour(sheet, from, dx, dy)
    local best, least = nil, math.huge
    for _, node in ipairs(sheet.controls) do
        local offX, offY = node.x + node.w / 2 - from.x - from.w / 2, node.y + node.h / 2 - from.y - from.h / 2
        local ahead = offX * dx + offY * dy
        local gapX, gapY = gapBetween(from.x, from.w, node.x, node.w), gapBetween(from.y, from.h, node.y, node.h)
        local aside = dx == 0 and gapX or gapY
        local clear = math.abs(ahead) >= (dx == 0 and from.h + node.h or from.w + node.w) / 2 - 0.5
        -- A list is gone through to its end before it is left, and is entered where it shows.
        local list = node.list
        local hidden = list and list ~= from.list and gapBetween(list.y, list.h, node.y, node.h) > 0
        local cost = ahead + 4 * aside + 0.01 * math.abs(offX * dy + offY * dx)
        cost = cost + (from.list and list ~= from.list and 1e6 or 0) + (hidden and 1e7 or 0) + (ahead < 0 and 1e8 or 0)
        if clear and (ahead > 0 or aside == 0) and cost < least then
            best, least = node, cost
        end
    end
    return best
end

local function move(menu, sheet, node, player)
    if node then
        control.focus(menu, sheet, node, player)
        control.reveal(menu, node)
    end
end

-- A list of nothing but text has no focus to follow, so up and down scroll it.
local function scrollText(menu, sheet, dy)
    local holdsControl = {}
    for _, node in ipairs(sheet.controls) do
        holdsControl[node.list or sheet] = true
    end
    for _, list in ipairs(sheet.lists) do
        if not holdsControl[list] then
            menu.scroll[list.key] = list.scroll + dy * SCROLL_STEP
        end
    end
end

local function steer(menu, sheet, player, dx, dy)
    local focus = sheet.focus
    scrollText(menu, sheet, dy)
    if focus and focus.kind == "slider" and dx ~= 0 then
        control.nudge(focus, dx, player)
    elseif focus then
        move(menu, sheet, neighbour(sheet, focus, dx, dy), player)
    end
end

local function confirm(menu, sheet, player, heard)
    local focus = sheet.focus
    if focus.kind ~= "field" then
        control.press(sheet, focus, player)
    elseif next(heard.keys) then
        typing.begin(menu, focus)
    elseif not focus.disabled then
        typing.openKeys(menu, focus, player)
    end
end

local function back(menu, player)
    local onBack = menu.options.onBack
    if type(onBack) == "function" then
        onBack(menu, player)
    elseif onBack ~= false then
        menu:close()
    end
end

---Gives one player's actions in this tick to the menu that they are in.
return function(menu, sheet, player, heard)
    local input = umg.player(player)
    if menu.caret then
        typing.update(menu, sheet.focus, player, heard)
        if not input.wasPressed("ui:next") then
            return
        end
    end
    for _, direction in ipairs(DIRECTIONS) do
        local action = direction[1]
        if control.repeats(menu, player .. action, input.wasPressed(action), input.isDown(action)) then
            steer(menu, sheet, player, direction[2], direction[3])
        end
    end
    if input.wasPressed("ui:next") and sheet.focus then
        local step = (input.isKeyDown("lshift") or input.isKeyDown("rshift")) and -1 or 1
        move(menu, sheet, sheet.controls[(sheet.focus.index - 1 + step) % #sheet.controls + 1], player)
    elseif (input.wasPressed("confirm") or input.wasPressed("ui:press")) and sheet.focus then
        confirm(menu, sheet, player, heard)
    elseif input.wasPressed("ui:back") then
        back(menu, player)
    end
end
