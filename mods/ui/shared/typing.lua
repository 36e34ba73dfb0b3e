-- Text fields: typed into with a keyboard, or with keys on the screen. A caret counts the bytes before it.
local control = require("shared.control")
local menus = require("shared.menus")
local widgets = require("shared.widgets")

local KEYS = "1234567890qwertyuiopasdfghjkl'zxcvbnm,.-"

local typing = {}

local function previous(value, caret)
    return (value:sub(1, caret):find("[^\128-\191][\128-\191]*$") or 1) - 1
end

local function following(value, caret)
    local _, last = value:find("^.[\128-\191]*", caret + 1)
    return last or caret
end

local function fits(value, maxLength)
    local _, characters = value:gsub("[^\128-\191]", "")
    return characters <= (maxLength or 40)
end

-- Each takes and returns the text and the caret.
local EDITS = {
    { "backspace", function(value, caret) return value:sub(1, previous(value, caret)) .. value:sub(caret + 1), previous(value, caret) end },
    { "delete", function(value, caret) return value:sub(1, caret) .. value:sub(following(value, caret) + 1), caret end },
    { "left", function(value, caret) return value, previous(value, caret) end },
    { "right", function(value, caret) return value, following(value, caret) end },
    { "home", function(value) return value, 0 end },
    { "end", function(value) return value, #value end },
}

function typing.submit(field, value, player)
    control.change(field, value, player)
    if field.onSubmit then
        field.onSubmit(value, player)
    end
end

function typing.begin(menu, field)
    menu.caret = not field.disabled and #(field.value or "") or nil
end

---Gives a tick's typing to the field that has the caret.
function typing.update(menu, field, player, heard)
    local value = field.value or ""
    local caret = math.min(menu.caret, #value)
    for _, text in ipairs(heard.texts) do
        if fits(value .. text, field.maxLength) then
            value, caret = value:sub(1, caret) .. text .. value:sub(caret + 1), caret + #text
        end
    end
    for _, edit in ipairs(EDITS) do
        local key = edit[1]
        if control.repeats(menu, player .. "key" .. key, heard.keys[key], umg.player(player).isKeyDown(key)) then
            value, caret = edit[2](value, caret)
        end
    end
    local input = umg.player(player)
    local submitted = heard.keys["return"] or heard.keys.kpenter
    menu.caret = not (submitted or input.wasPressed("ui:back") or input.wasPressed("ui:next")) and caret or nil
    if submitted then
        typing.submit(field, value, player)
    elseif value ~= (field.value or "") then
        control.change(field, value, player)
    end
end

---Opens keys on the screen, for a gamepad or a finger.
function typing.openKeys(owner, field, player)
    -- A copy, so that a save holds no more of the sheet than this.
    field = { value = field.value, maxLength = field.maxLength, onChange = field.onChange, onSubmit = field.onSubmit }
    local value, capitals = field.value or "", false
    local function key(label, text)
        return widgets.button({ label, grow = 1, onPress = function()
            value = fits(value .. text, field.maxLength) and value .. text or value
        end })
    end
    menus.open(function(menu)
        local keys = {}
        for letter in (capitals and KEYS:upper() or KEYS):gmatch(".") do
            table.insert(keys, key(letter, letter))
        end
        return widgets.panel({
            width = 560,
            widgets.label({ value .. "_", size = 24 }),
            widgets.grid({ keys, columns = 10, gap = 6 }),
            widgets.row({
                gap = 6,
                widgets.button({ "Shift", grow = 1, onPress = function() capitals = not capitals end }),
                key("Space", " "),
                widgets.button({ "Erase", grow = 1, onPress = function() value = value:sub(1, previous(value, #value)) end }),
                widgets.button({ "Done", grow = 1, onPress = function()
                    menu:close()
                    typing.submit(field, value, player)
                end }),
            }),
        })
    end, { player = player, area = owner.options.area, localOnly = owner.options.localOnly, theme = owner.options.theme })
end

return typing
