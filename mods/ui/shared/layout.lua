-- Gives each widget a place x, y and a size w, h, in its menu's own coordinates, which are the same whatever the view.
local picture = require("shared.picture")
local graphics = umg.graphics

local layout = { TRACK = 160, SWITCH = 44, SCROLLBAR = 8 }

local SHARE = { start = 0, center = 0.5, ["end"] = 1, stretch = 0 }
local CONTROLS = { button = true, toggle = true, slider = true, field = true }

local measure, place

local function textSize(node, theme, wrap)
    return graphics.measure(node.text, { size = node.size or theme.size, font = node.font or theme.font, wrap = wrap })
end

local function paddingOf(node, theme)
    return node.padding or node.kind == "panel" and 2 * theme.padding or node.kind == "button" and theme.padding or 0
end

-- A list keeps room at its right for the scrollbar.
local function gutterOf(node, theme)
    return node.kind == "list" and layout.SCROLLBAR + theme.gap / 2 or 0
end

local function measureColumn(node, theme, room)
    local gap, w, h = node.gap or theme.gap, 0, 0
    for _, child in ipairs(node) do
        measure(child, theme, room)
        w = math.max(w, child.w)
        h = h + child.h + gap
    end
    return w, math.max(h - gap, 0)
end

-- Those that grow are measured last, so that their text wraps to what the others leave.
local function measureRow(node, theme, room)
    local w, h, growth = (node.gap or theme.gap) * math.max(#node - 1, 0), 0, 0
    for _, child in ipairs(node) do
        growth = growth + (child.grow or 0)
        if (child.grow or 0) == 0 then
            measure(child, theme, room)
            w = w + child.w
        end
    end
    local left = room and math.max(room - w, 0)
    for _, child in ipairs(node) do
        if (child.grow or 0) ~= 0 then
            measure(child, theme, left and left * child.grow / growth)
            w = w + child.w
        end
        h = math.max(h, child.h)
    end
    return w, h
end

local function measureGrid(node, theme, room)
    local gap, columns = node.gap or theme.gap, math.floor(node.columns)
    local w, h = 0, 0
    for _, child in ipairs(node) do
        measure(child, theme, room and (room + gap) / columns - gap)
        w, h = math.max(w, child.w), math.max(h, child.h)
    end
    node.cellHeight = h
    return columns * (w + gap) - gap, math.max(math.ceil(#node / columns) * (h + gap) - gap, 0)
end

local function measureBox(node, theme, room)
    local padding = paddingOf(node, theme)
    local sides = 2 * padding + gutterOf(node, theme)
    local measureInside = node.kind == "row" and measureRow or node.kind == "grid" and measureGrid or measureColumn
    local w, h = measureInside(node, theme, room and math.max(room - sides, 1))
    node.contentWidth, node.contentHeight = w, h
    return w + sides, h + 2 * padding
end

local function measureImage(node)
    local w, h = picture.size(node.text, node.frame)
    local scale = node.width and node.width / w or node.height and node.height / h or 1
    return w * scale, h * scale
end

local function measureControl(extra)
    return function(node, theme)
        local w = textSize(node, theme)
        return w + extra + 3 * theme.padding, 1.25 * (node.size or theme.size) + 2 * theme.padding
    end
end

local MEASURES = {
    label = function(node, theme, room) return textSize(node, theme, room and math.max(room, 1)) end,
    image = measureImage,
    bar = function(node, theme) return layout.TRACK, node.text == "" and 10 or 1.25 * (node.size or theme.size) end,
    space = function() return 0, 0 end,
    toggle = measureControl(layout.SWITCH),
    slider = measureControl(layout.TRACK),
    field = measureControl(layout.TRACK),
}

-- `room` is the most width that it can have, if anything sets that.
function measure(node, theme, room)
    local w, h = (MEASURES[node.kind] or measureBox)(node, theme, node.width or room)
    node.w, node.h = node.width or w, node.height or h
end

local function spareFor(node, spare)
    local growth = 0
    for _, child in ipairs(node) do
        growth = growth + (child.grow or 0)
    end
    return growth > 0 and math.max(spare, 0) / growth or 0
end

local function placeColumn(node, sheet, x, y, w, h)
    local align = node.kind ~= "button" and node.align or "stretch"
    local spare = spareFor(node, h - node.contentHeight)
    if node.kind == "button" and spare == 0 then
        y = y + (h - node.contentHeight) / 2
    end
    for _, child in ipairs(node) do
        local width = align == "stretch" and not child.width and w or child.w
        local height = child.h + spare * (child.grow or 0)
        local share = align == "stretch" and 0.5 or SHARE[align]
        place(child, sheet, x + (w - width) * share, y, width, height)
        y = y + height + (node.gap or sheet.theme.gap)
    end
end

local function placeRow(node, sheet, x, y, w, h)
    local align = node.align or "center"
    local spare = spareFor(node, w - node.contentWidth)
    for _, child in ipairs(node) do
        local width = child.w + spare * (child.grow or 0)
        local height = align == "stretch" and not child.height and h or child.h
        place(child, sheet, x, y + (h - height) * SHARE[align], width, height)
        x = x + width + (node.gap or sheet.theme.gap)
    end
end

local function placeGrid(node, sheet, x, y, w)
    local gap, columns = node.gap or sheet.theme.gap, math.floor(node.columns)
    local pitch = (w + gap) / columns
    for i, child in ipairs(node) do
        local column, row = (i - 1) % columns, math.floor((i - 1) / columns)
        place(child, sheet, x + column * pitch, y + row * (node.cellHeight + gap), pitch - gap, node.cellHeight)
    end
end

local function placeList(node, sheet, x, y, w, h)
    table.insert(sheet.lists, node)
    node.key = node.id and "id:" .. node.id or #sheet.lists
    node.overflow = math.max(node.contentHeight - h, 0)
    node.scroll = math.clamp(sheet.scroll[node.key] or 0, 0, node.overflow)
    sheet.list = node
    placeColumn(node, sheet, x, y - node.scroll, w, node.contentHeight)
    sheet.list = node.list
end

local PLACES = { row = placeRow, grid = placeGrid, list = placeList, column = placeColumn, panel = placeColumn, button = placeColumn }

function place(node, sheet, x, y, w, h)
    node.x, node.y = x, y
    node.w, node.h = w, h
    node.list = sheet.list
    if CONTROLS[node.kind] then
        table.insert(sheet.controls, node)
        node.index = #sheet.controls
        node.key = node.id and "id:" .. node.id or node.index
    end
    local placeInside = PLACES[node.kind]
    if placeInside then
        local padding = paddingOf(node, sheet.theme)
        placeInside(node, sheet, x + padding, y + padding, w - 2 * padding - gutterOf(node, sheet.theme), h - 2 * padding)
    end
end

---Lays a menu out for one tick. The sheet lists its controls and its lists; each has a `key` that lasts from tick to tick.
function layout.sheet(root, theme, scroll)
    local sheet = { root = root, theme = theme, scroll = scroll, controls = {}, lists = {} }
    measure(root, theme)
    place(root, sheet, 0, 0, root.w, root.h)
    return sheet
end

---Returns where a slider's track starts, and its length.
function layout.track(node, theme)
    local length = node.text == "" and node.w - 4 * theme.padding or layout.TRACK - theme.padding
    return node.x + node.w - 2 * theme.padding - length, length
end

---Says whether a point is in a widget, and not scrolled out of sight.
function layout.contains(node, x, y)
    local inside = x >= node.x and x < node.x + node.w and y >= node.y and y < node.y + node.h
    return inside and (not node.list or layout.contains(node.list, x, y))
end

return layout
