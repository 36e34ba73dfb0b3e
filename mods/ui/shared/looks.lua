-- Turns a sheet into strokes: plain data, which painter.lua draws in every frame until the next tick.
local layout = require("shared.layout")
local picture = require("shared.picture")
local graphics = umg.graphics

local ALIGN = { start = "left", center = "center", ["end"] = "right" }
local OUTLINE = 2

local paint

local function box(pen, fill, x, y, w, h, radius)
    table.insert(pen.strokes, { kind = "box", fill = fill, x = x, y = y, w = w, h = h, radius = radius or pen.theme.radius })
end

local function styleOf(pen, node)
    return { size = node.size or pen.theme.size, font = node.font or pen.theme.font }
end

local function write(pen, text, x, y, style, color)
    color = pen.disabled and pen.theme.faint or color
    table.insert(pen.strokes, { kind = "text", text = text, x = x, y = y, style = style, color = color })
end

local function clip(pen, x, y, w, h)
    table.insert(pen.strokes, { kind = "clip", x = x, y = y, w = w, h = h })
end

local function unclip(pen)
    table.insert(pen.strokes, { kind = "unclip" })
end

-- The background of a control, with the outline of the focus just inside it.
local function frame(pen, node, fill)
    local theme, focused = pen.theme, node.key == pen.menu.focus
    box(pen, fill or focused and theme.focused or theme.button, node.x, node.y, node.w, node.h)
    if focused then
        table.insert(pen.strokes, {
            kind = "outline", color = theme.accent, width = OUTLINE, radius = theme.radius,
            x = node.x + OUTLINE / 2, y = node.y + OUTLINE / 2, w = node.w - OUTLINE, h = node.h - OUTLINE,
        })
    end
end

local function middleLine(node, style)
    return node.y + (node.h - 1.25 * style.size) / 2
end

local function caption(pen, node)
    local style = styleOf(pen, node)
    write(pen, node.text, node.x + pen.theme.padding, middleLine(node, style), style, node.color or pen.theme.text)
end

local function accentOf(pen)
    return pen.disabled and pen.theme.faint or pen.theme.accent
end

local function children(pen, node)
    for _, child in ipairs(node) do
        local list = child.list
        if not list or child.y < list.y + list.h and child.y + child.h > list.y then
            paint(pen, child)
        end
    end
end

local function container(pen, node)
    local fill = node.fill or node.kind == "panel" and pen.theme.panel
    if fill then
        box(pen, fill, node.x, node.y, node.w, node.h)
    end
    children(pen, node)
end

local LOOKS = { row = container, column = container, grid = container, panel = container, space = function() end }

function LOOKS.label(pen, node)
    local style = styleOf(pen, node)
    style.align = ALIGN[node.align]
    style.wrap = node.w + 1 -- a line that only just fits must not break
    local x = node.x + (node.align == "center" and node.w / 2 or node.align == "end" and node.w or 0)
    write(pen, node.text, x, node.y, style, node.color or pen.theme.text)
end

function LOOKS.image(pen, node)
    local w, h = picture.size(node.text, node.frame)
    table.insert(pen.strokes, {
        kind = "image", image = node.text, frame = node.frame, x = node.x + node.w / 2, y = node.y + node.h / 2,
        scale = math.min(node.w / w, node.h / h), color = node.color or pen.disabled and "#ffffff60" or "#ffffff",
    })
end

function LOOKS.bar(pen, node)
    local radius, style = math.min(pen.theme.radius, node.h / 2), styleOf(pen, node)
    box(pen, pen.theme.well, node.x, node.y, node.w, node.h, radius)
    box(pen, node.color or pen.theme.accent, node.x, node.y, node.w * math.clamp(node.value, 0, 1), node.h, radius)
    style.align = "center"
    write(pen, node.text, node.x + node.w / 2, middleLine(node, style), style, pen.theme.text)
end

function LOOKS.button(pen, node)
    frame(pen, node)
    children(pen, node)
end

function LOOKS.toggle(pen, node)
    local x, y = node.x + node.w - pen.theme.padding - layout.SWITCH, node.y + node.h / 2
    frame(pen, node)
    caption(pen, node)
    box(pen, node.value and accentOf(pen) or pen.theme.well, x, y - 11, layout.SWITCH, 22, 11)
    box(pen, node.value and pen.theme.well or pen.theme.faint, node.value and x + layout.SWITCH - 19 or x + 3, y - 8, 16, 16, 8)
end

function LOOKS.slider(pen, node)
    local x, length = layout.track(node, pen.theme)
    local y, low = node.y + node.h / 2, node.min or 0
    local filled = length * math.clamp((node.value - low) / ((node.max or 1) - low), 0, 1)
    frame(pen, node)
    caption(pen, node)
    box(pen, pen.theme.well, x, y - 3, length, 6, 3)
    box(pen, accentOf(pen), x, y - 3, filled, 6, 3)
    box(pen, pen.theme.text, x + filled - 8, y - 8, 16, 16, 8)
end

function LOOKS.field(pen, node)
    local theme, style, value = pen.theme, styleOf(pen, node), node.value or ""
    local caret = node.key == pen.menu.focus and pen.menu.caret
    local before = caret and graphics.measure(value:sub(1, caret), style) or 0
    local room = node.w - theme.padding - node.h
    local x, y = node.x + theme.padding - math.max(before + 2 - room, 0), middleLine(node, style)
    frame(pen, node, theme.well)
    clip(pen, node.x + theme.padding, node.y, room, node.h)
    write(pen, value == "" and node.text or value, x, y, style, value == "" and theme.faint or node.color or theme.text)
    if caret then
        box(pen, theme.accent, x + before, y, 2, 1.25 * style.size, 0)
    end
    unclip(pen)
    -- Six small keys: a click on them opens the keys on the screen.
    for key = 0, 5 do
        box(pen, theme.faint, node.x + node.w - node.h / 2 - 10 + key % 3 * 7, node.y + node.h / 2 - 6 + (key < 3 and 0 or 7), 5, 5, 1)
    end
end

function LOOKS.list(pen, node)
    if node.fill then
        box(pen, node.fill, node.x, node.y, node.w, node.h)
    end
    clip(pen, node.x, node.y, node.w, node.h)
    children(pen, node)
    unclip(pen)
    if node.overflow > 0 then
        local x, width = node.x + node.w - layout.SCROLLBAR, layout.SCROLLBAR
        local thumb = math.max(node.h * node.h / (node.h + node.overflow), 3 * width)
        box(pen, pen.theme.well, x, node.y, width, node.h, width / 2)
        box(pen, pen.theme.faint, x, node.y + (node.h - thumb) * node.scroll / node.overflow, width, thumb, width / 2)
    end
end

function paint(pen, node)
    local wasDisabled = pen.disabled
    pen.disabled = wasDisabled or node.disabled
    LOOKS[node.kind](pen, node)
    pen.disabled = wasDisabled
end

---Returns the strokes of a menu's sheet.
return function(menu, sheet)
    local pen = { menu = menu, theme = sheet.theme, strokes = {} }
    paint(pen, sheet.root)
    return pen.strokes
end
