-- The widgets, as descriptions. layout.lua places them, looks.lua paints them and control.lua works them.
local check = require("shared.check")
local picture = require("shared.picture")

---What every widget takes. Its list items are its text or its children; `false` and `nil` are skipped, and plain lists are opened.
---@class ui.Widget
---@field [integer] any
---@field id string|number|nil Keeps the focus or the scrolling on this widget while others come and go.
---@field width number?
---@field height number?
---@field grow number? Its share of the room that is left in its row or column.

---@class ui.Text: ui.Widget
---@field size number?
---@field font string?
---@field color string|table|nil
---@field align "start"|"center"|"end"|nil

---@class ui.Box: ui.Widget
---@field gap number?
---@field padding number?
---@field align "start"|"center"|"end"|"stretch"|nil Across its direction. A row centres, and the rest stretch.
---@field fill string|table|nil Its background.

---@class ui.Grid: ui.Box
---@field columns integer

---@class ui.Control: ui.Text
---@field disabled boolean?
---@field focus boolean? Whether the focus starts here, in place of on the first control.
---@field onFocus fun(player: integer)?

---@class ui.Button: ui.Control
---@field onPress fun(player: integer)?
---@field gap number?
---@field padding number?

---@class ui.Toggle: ui.Control
---@field value boolean?
---@field onChange fun(value: boolean, player: integer)?

---@class ui.Slider: ui.Control
---@field value number
---@field min number? 0 by default.
---@field max number? 1 by default.
---@field step number? A twentieth of the range by default.
---@field onChange fun(value: number, player: integer)?

---@class ui.Field: ui.Control
---@field value string?
---@field maxLength integer? In characters; 40 by default.
---@field onChange fun(value: string, player: integer)?
---@field onSubmit fun(value: string, player: integer)?

---@class ui.Bar: ui.Text
---@field value number From 0 to 1.

---@class ui.Image: ui.Widget
---@field frame integer? Shows this frame of the sprite sheet of that name.
---@field color string|table|nil

local PAINT = "string or table"
local ANY = { id = "string or number", width = "number", height = "number", grow = "number" }
local TEXT = table.shallowCopy(ANY, { size = "number", font = "string", color = PAINT, align = { start = 1, center = 1, ["end"] = 1 } })
local CONTROL = table.shallowCopy(TEXT, { disabled = "boolean", focus = "boolean", onFocus = "function" })
local BOX = table.shallowCopy(ANY, {
    gap = "number", padding = "number", fill = PAINT, align = { start = 1, center = 1, ["end"] = 1, stretch = 1 },
})

local FIELDS = {
    label = TEXT,
    image = table.shallowCopy(ANY, { color = PAINT, frame = "number" }),
    bar = table.shallowCopy(TEXT, { value = "number" }),
    space = ANY,
    button = table.shallowCopy(CONTROL, { onPress = "function", gap = "number", padding = "number" }),
    toggle = table.shallowCopy(CONTROL, { value = "boolean", onChange = "function" }),
    slider = table.shallowCopy(CONTROL, { value = "number", min = "number", max = "number", step = "number", onChange = "function" }),
    field = table.shallowCopy(CONTROL, { value = "string", maxLength = "number", onChange = "function", onSubmit = "function" }),
    row = BOX,
    column = BOX,
    panel = BOX,
    list = BOX,
    grid = table.shallowCopy(BOX, { columns = "number" }),
}

local REQUIRED = { bar = "value", slider = "value", grid = "columns", list = "height" }
local CONTAINERS = { button = true, row = true, column = true, panel = true, list = true, grid = true }

local function isText(value)
    return type(value) == "string" or type(value) == "number"
end

-- `n` is the count that table.pack leaves.
local function namedField(items)
    for name in next, items do
        if type(name) ~= "number" and name ~= "n" then
            return name
        end
    end
end

-- table.maxn, since `cheap and ui.label{ "Sale" } or nil` leaves a hole.
local function adopt(node, items)
    for i = 1, table.maxn(items) do
        local item = items[i]
        if isText(item) then
            local color = node.kind == "button" and node.color or nil
            local align = node.kind == "button" and (node.align or "center") or nil
            table.insert(node, { kind = "label", text = tostring(item), size = node.size, font = node.font, color = color, align = align })
        elseif type(item) == "table" and FIELDS[item.kind] then
            table.insert(node, item)
        elseif type(item) == "table" and namedField(item) then
            return ("item %d is a table with the field %q; give text, a widget or a list of those"):format(i, tostring(namedField(item)))
        elseif type(item) == "table" then
            local fault = adopt(node, item)
            if fault then
                return fault
            end
        elseif type(item) == "function" and node.kind == "button" then
            return ("item %d is a function; write onPress = before it"):format(i)
        elseif item then
            return ("item %d is a %s; give text, a widget or a list of those"):format(i, type(item))
        end
    end
end

local function fill(node, spec)
    local required = REQUIRED[node.kind]
    for name, value in pairs(spec) do
        if type(name) == "string" then
            node[name] = value
        end
    end
    if required and not node[required] then
        return ("it needs a %s, which is a number"):format(required)
    elseif node.columns and node.columns < 1 then
        return "columns must be at least 1"
    elseif node.kind == "slider" and ((node.max or 1) <= (node.min or 0) or (node.step or 1) <= 0) then
        return "max must be above min, and step above 0"
    elseif CONTAINERS[node.kind] then
        return adopt(node, spec)
    elseif spec[2] ~= nil or spec[1] ~= nil and not isText(spec[1]) then
        return "it takes one piece of text; put several things in a ui.row or a ui.column"
    end
    node.text = tostring(spec[1] or "")
    return node.kind == "image" and picture.fault(node.text, node.frame)
end

-- After `return ui.panel(...)` the menu's function has left the stack, and the caller is this mod.
local function isTailOfMenu(level)
    local caller = debug.getinfo(level + 1, "S")
    return caller ~= nil and caller.short_src == "ui/shared/menus.lua"
end

-- Callers must not tail-call it, or an error would not name the modder's line. Where that line is lost, menus.lua raises the fault.
local function make(kind, spec)
    local node = { kind = kind }
    local fault = check(spec, FIELDS[kind]) or fill(node, spec)
    if not fault then
        return node
    end
    local message = ("ui.%s: %s"):format(kind, fault)
    if isTailOfMenu(3) then
        return { fault = message }
    end
    error(message, 3)
end

local widgets = {}

---Text, which wraps to the room that it has. Plain text among children is a label too.
---@param spec ui.Text
---@return table
function widgets.label(spec) return (make("label", spec)) end

---The image of that name, as large as fits its width and height.
---@param spec ui.Image
---@return table
function widgets.image(spec) return (make("image", spec)) end

---A bar that is partly full, with its text over it.
---@param spec ui.Bar
---@return table
function widgets.bar(spec) return (make("bar", spec)) end

---Nothing, with a size or a `grow`.
---@param spec ui.Widget
---@return table
function widgets.space(spec) return (make("space", spec)) end

---A button. With several children, such as an image and some labels, it is a card.
---@param spec ui.Button
---@return table
function widgets.button(spec) return (make("button", spec)) end

---A switch.
---@param spec ui.Toggle
---@return table
function widgets.toggle(spec) return (make("toggle", spec)) end

---A slider, moved by dragging or by left and right.
---@param spec ui.Slider
---@return table
function widgets.slider(spec) return (make("slider", spec)) end

---A line to type in, which shows its text while it is empty. A gamepad gets keys on the screen.
---@param spec ui.Field
---@return table
function widgets.field(spec) return (make("field", spec)) end

---Children from left to right.
---@param spec ui.Box
---@return table
function widgets.row(spec) return (make("row", spec)) end

---Children from top to bottom.
---@param spec ui.Box
---@return table
function widgets.column(spec) return (make("column", spec)) end

---Children in cells of one size, row by row.
---@param spec ui.Grid
---@return table
function widgets.grid(spec) return (make("grid", spec)) end

---A column on the theme's background.
---@param spec ui.Box
---@return table
function widgets.panel(spec) return (make("panel", spec)) end

---A column that scrolls within its `height`.
---@param spec ui.Box
---@return table
function widgets.list(spec) return (make("list", spec)) end

return widgets
