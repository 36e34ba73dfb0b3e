-- Works the menus by their labels, for tests and autopilots.
local control = require("shared.control")
local menus = require("shared.menus")
local typing = require("shared.typing")

local script = {}

-- A card goes by its first label, or else by its image.
local function labelOf(node)
    local image
    for _, child in ipairs(node) do
        local label = labelOf(child)
        if child.kind == "image" then
            image = image or label
        elseif label and label ~= "" then
            return label
        end
    end
    return node.text or image
end

local function find(name, label, player)
    local labels = {}
    for _, menu in ipairs((menus.reachable(player))) do
        local sheet = menus.sheet(menu)
        for _, node in ipairs(sheet.controls) do
            if node.disabled and (node.id == label or labelOf(node) == label) then
                error(("%s: %q is disabled"):format(name, label), 3)
            elseif node.id == label or labelOf(node) == label then
                return menu, sheet, node
            end
            table.insert(labels, ("%q"):format(labelOf(node) or node.id or node.kind))
        end
    end
    local others = #labels > 0 and "the controls are " .. table.concat(labels, ", ") or "no menu with controls is open"
    error(("%s: there is no %q; %s"):format(name, tostring(label), others), 3)
end

local function work(menu, sheet, node, player, action)
    player = player or menu.options.player or 1
    control.focus(menu, sheet, node, player)
    control.reveal(menu, node)
    action(player)
    if menu:isOpen() then
        menus.show(menu, menus.sheet(menu))
    end
end

---Presses the button or toggle that has this label or `id`, at once. It fails if no player could press it now.
---@param label string|number
---@param player integer?
function script.press(label, player)
    local menu, sheet, node = find("ui.press", label, player)
    if node.kind == "slider" or node.kind == "field" then
        error(("ui.press: %q is a %s; use ui.set"):format(label, node.kind), 2)
    end
    work(menu, sheet, node, player, function(id) control.press(sheet, node, id) end)
end

local SETTERS = {
    toggle = { "boolean", control.change },
    slider = { "number", control.slide },
    field = { "string", typing.submit },
}

---Sets the toggle, slider or field that has this label or `id`, as a player would.
---@param label string|number
---@param value boolean|number|string
---@param player integer?
function script.set(label, value, player)
    local menu, sheet, node = find("ui.set", label, player)
    local setter = SETTERS[node.kind]
    if not setter then
        error(("ui.set: %q is a button; use ui.press"):format(label), 2)
    elseif type(value) ~= setter[1] then
        error(("ui.set: %q is a %s, so give a %s"):format(label, node.kind, setter[1]), 2)
    end
    work(menu, sheet, node, player, function(id) setter[2](node, value, id) end)
end

---Returns the label of the control that has the focus in a player's top menu.
---@param player integer?
---@return string?
function script.getFocus(player)
    local _, menu = menus.reachable(player)
    local focus = menu and menus.sheet(menu).focus
    return focus and labelOf(focus)
end

return script
