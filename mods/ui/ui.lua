-- What the mod offers. A menu is a function that describes it, so it always shows the game as it is.
local menus = require("shared.menus")
local script = require("shared.script")
local theme = require("shared.theme")
local widgets = require("shared.widgets")

---Menus, and the widgets that they are made of.
---@class ui
local ui = {
    open = menus.open,
    closeAll = menus.closeAll,
    isOpen = menus.isOpen,
    isTyping = menus.isTyping,
    isPointerOver = menus.isPointerOver,
    setTheme = theme.set,

    label = widgets.label,
    image = widgets.image,
    bar = widgets.bar,
    space = widgets.space,
    button = widgets.button,
    toggle = widgets.toggle,
    slider = widgets.slider,
    field = widgets.field,
    row = widgets.row,
    column = widgets.column,
    grid = widgets.grid,
    panel = widgets.panel,
    list = widgets.list,

    press = script.press,
    set = script.set,
    getFocus = script.getFocus,
}

umg.expose("ui", ui)
