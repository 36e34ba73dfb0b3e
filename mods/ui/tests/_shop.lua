-- A menu with one of each control, and what they have done.
local shop = {}

function shop.open(options)
    local state = { bought = {}, volume = 0.5, music = false, name = "" }
    state.menu = ui.open(function(menu)
        local wares = {}
        for i = 1, 30 do
            wares[i] = ui.button({ "Ware " .. i, onPress = function() table.insert(state.bought, i) end })
        end
        return ui.panel({
            width = 400,
            ui.label({ "Bought " .. #state.bought, size = 28 }),
            ui.toggle({ "Music", value = state.music, onChange = function(on) state.music = on end }),
            ui.slider({ "Volume", value = state.volume, step = 0.1, onChange = function(value) state.volume = value end }),
            ui.field({
                "Name", value = state.name, maxLength = 6,
                onChange = function(value) state.name = value end,
                onSubmit = function(value) state.submitted = value end,
            }),
            ui.list({ wares, height = 160 }),
            ui.row({
                ui.button({ "Sell", disabled = true, grow = 1, onPress = error }),
                ui.button({ "Leave", grow = 1, onPress = function() menu:close() end }),
            }),
        })
    end, options)
    return state
end

function shop.tap(t, ...)
    for _, key in ipairs({ ... }) do
        t:pressKey(key)
        t:step(2)
    end
end

function shop.pointAt(t, text, dx)
    local drawn = t:ok(t:draw("text", text)[1], text .. " shows")
    t:moveMouse(drawn.viewX + (dx or 2), drawn.viewY + 8)
    t:step()
end

return shop
