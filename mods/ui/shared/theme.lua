-- How menus look and sound.
local check = require("shared.check")

---Any field may be left out. A background is a colour, or `{ image = "frame", border = 8 }` for an image whose corners keep their size.
---@class ui.Theme
---@field font string? The default is "regular".
---@field size number? Of text; 18 by default.
---@field text string|table|nil The colour of text.
---@field faint string|table|nil The colour of hints, and of what is disabled.
---@field accent string|table|nil The colour of the focus's outline, and of bars.
---@field panel string|table|nil The background of panels.
---@field button string|table|nil The background of buttons.
---@field focused string|table|nil The background of the button that has the focus.
---@field well string|table|nil The background of fields, bars and sliders.
---@field dim string|table|nil The colour over the game, behind a menu that pauses it.
---@field radius number? Of corners; 8 by default.
---@field padding number? Inside buttons, and twice this inside panels; 10 by default.
---@field gap number? Between widgets; 10 by default.
---@field focusSound string? Played when the focus moves.
---@field pressSound string? Played when a button or a toggle is pressed.

local PAINT = "string or table"
local TYPES = {
    font = "string", size = "number", text = PAINT, faint = PAINT, accent = PAINT, panel = PAINT, button = PAINT, focused = PAINT,
    well = PAINT, dim = PAINT, radius = "number", padding = "number", gap = "number", focusSound = "string", pressSound = "string",
}

local current = {
    font = "regular", size = 18, radius = 8, padding = 10, gap = 10,
    text = "#f6f2ea", faint = "#9499ae", accent = "#ffd75e",
    panel = "#191627f2", button = "#2c2844", focused = "#413b66", well = "#0e0c17", dim = "#08070db0",
}

local theme = { TYPES = TYPES }

---Changes the theme of every menu, in the fields that are given.
---@param changes ui.Theme
function theme.set(changes)
    local fault = check(changes, TYPES)
    if fault then
        error("ui.setTheme: " .. fault, 2)
    end
    table.shallowCopy(changes, current)
end

---Returns the theme, with one menu's own changes.
function theme.with(changes)
    return changes and table.shallowCopy(changes, table.shallowCopy(current)) or current
end

return theme
