-- What can be done to a control, by whatever device.
local menus = require("shared.menus")

local control = {}

local function play(sound)
    if sound then
        umg.audio.play(sound)
    end
end

---Scrolls each list that holds a control until it is in sight.
function control.reveal(menu, node)
    local list, top = node.list, node.y
    while list do
        local shift = math.min(math.max(top + node.h - list.y - list.h, 0), top - list.y)
        menu.scroll[list.key] = list.scroll + shift
        list, top = list.list, top - shift
    end
end

function control.focus(menu, sheet, node, player)
    if node == sheet.focus then
        return
    end
    menus.focus(menu, sheet, node)
    menu.caret = nil
    if node then
        play(sheet.theme.focusSound)
    end
    if node and node.onFocus then
        node.onFocus(player)
    end
end

function control.change(node, value, player)
    if value ~= node.value and not node.disabled then
        node.value = value
        if node.onChange then
            node.onChange(value, player)
        end
    end
end

---Presses a button, or flips a toggle.
function control.press(sheet, node, player)
    if node.disabled then
        return
    end
    play(sheet.theme.pressSound)
    if node.kind == "toggle" then
        control.change(node, not node.value, player)
    elseif node.onPress then
        node.onPress(player)
    end
end

local function stepOf(slider)
    return slider.step or ((slider.max or 1) - (slider.min or 0)) / 20
end

---Moves a slider to the step that is nearest to a value.
function control.slide(slider, value, player)
    local low, step = slider.min or 0, stepOf(slider)
    -- Fourteen digits make three steps of 0.1 come to 0.3.
    local snapped = tonumber(("%.14g"):format(low + math.round((value - low) / step) * step)) or low
    control.change(slider, math.clamp(snapped, low, slider.max or 1), player)
end

function control.nudge(slider, steps, player)
    control.slide(slider, slider.value + steps * stepOf(slider), player)
end

---Says whether something is pressed now, or has been held for long enough to repeat. What was down before the menu opened is ignored.
function control.repeats(menu, name, pressed, down)
    local ticks = pressed and 0 or down and menu.held[name] and menu.held[name] + 1 or nil
    menu.held[name] = ticks
    return ticks ~= nil and (ticks == 0 or ticks >= 24 and ticks % 4 == 0)
end

return control
