-- Checks a table of options against the types of its fields.
local values = require("shared.values")

-- A field's name says what else is asked of its value, in whichever table it is.
local FURTHER = {
    color = values.color, text = values.color, faint = values.color, accent = values.color, dim = values.color,
    fill = values.background, panel = values.background, button = values.background, focused = values.background, well = values.background,
    width = values.length, height = values.length, grow = values.length, padding = values.length, radius = values.length,
    size = values.size, font = values.font, focusSound = values.sound, pressSound = values.sound,
}

local function listed(types)
    local names = {}
    for name in pairs(types) do
        table.insert(names, name)
    end
    table.sort(names)
    return table.concat(names, ", ")
end

local function faultOf(name, value, types)
    local wanted = types[name]
    if not wanted then
        return ("there is no field %q; the fields are %s"):format(tostring(name), listed(types))
    elseif type(wanted) == "table" then
        return not wanted[value] and ("%s must be one of %s, not %q"):format(name, listed(wanted), tostring(value))
    elseif not wanted:find(type(value), 1, true) then
        return ("%s must be a %s, not a %s"):format(name, wanted, type(value))
    elseif type(value) == "number" and value * 0 ~= 0 then
        return ("%s must be a finite number, not %s"):format(name, tostring(value))
    end
    local fault = FURTHER[name] and FURTHER[name](value)
    return fault and name .. ": " .. fault
end

---Says what is wrong with the named fields of a table, if anything.
---@param options any
---@param types table<string, string|table> For each field, its Lua types joined by " or ", or the set of its values.
---@return string?
return function(options, types)
    if type(options) ~= "table" then
        return ("give a table in braces, not a %s"):format(type(options))
    end
    for name, value in pairs(options) do
        local fault = type(name) ~= "number" and faultOf(name, value, types)
        if fault then
            return fault
        end
    end
end
