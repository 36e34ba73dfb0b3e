local shop = require("tests._shop")

test("a test works a menu by its labels", function(t)
    local state = shop.open()
    ui.press("Ware 25")
    ui.set("Volume", 0.33)
    ui.set("Name", "Io")
    t:equal({ state.bought, state.volume, state.name, #t:draw("text", "Bought 1") }, { { 25 }, 0.3, "Io", 1 })
    t:expectError('"Sell" is disabled', function() ui.press("Sell") end)
    t:expectError('there is no "Buy"; the controls are "Music", "Volume"', function() ui.press("Buy") end)
    ui.press("Leave")
    t:expectError("no menu with controls is open", function() ui.press("Leave") end)
end)

test("a row shares out its spare room, and a label wraps to what is left", function(t)
    ui.open(function()
        return ui.column({
            width = 300,
            ui.row({ "left", ui.space({ grow = 1 }), ui.label({ "right", width = 50 }) }),
            ("word "):rep(30),
            false,
            nil,
            "below",
        })
    end, { anchor = "topLeft" })
    t:equal({ t:draw("text", "left")[1].viewX, t:draw("text", "right")[1].viewX }, { 16, 266 })
    t:ok(t:draw("text", "below")[1].viewY > 120)
end)

test("a menu shrinks to fit its area", function(t)
    ui.open(function() return ui.row({ ui.space({ width = 2000 }), "last" }) end, { area = { 0, 0, 0.5, 1 } })
    local x = t:draw("text", "last")[1].viewX
    t:ok(x > 600 and x < 640)
end)

test("the focus stays with an id, and passes on when its control goes", function(t)
    local names = { "a", "b", "c" }
    ui.open(function()
        local buttons = {}
        for i, name in ipairs(names) do
            buttons[i] = ui.button({ name, id = name, focus = name == "b" })
        end
        return ui.column({ buttons })
    end)
    table.insert(names, 1, "new")
    t:equal(ui.getFocus(), "b")
    table.remove(names, 3)
    t:equal(ui.getFocus(), "c")
end)

test("a theme colours one menu, or all", function(t)
    ui.setTheme({ text = "#ff0000" })
    ui.open(function() return ui.label({ "all" }) end)
    ui.open(function() return ui.label({ "one" }) end, { theme = { text = "#0000ff" } })
    t:equal({ t:draw("text", "all")[1].color, t:draw("text", "one")[1].color }, { { 1, 0, 0, 1 }, { 0, 0, 1, 1 } })
end)

test("a game that was paused stays paused", function(t)
    umg.setPaused(true)
    shop.open({ pause = true }).menu:close()
    t:ok(umg.isPaused())
end)

test("a menu that fails is closed, and the others go on", function(t)
    local state, broken = shop.open(), false
    ui.open(function() return ui.label({ broken and {} or "fine" }) end, { pause = true })
    broken = true
    t:expectError("ui.label: it takes one piece of text", function() t:step() end)
    t:step()
    t:equal({ state.menu:isOpen(), umg.isPaused(), ui.getFocus() }, { true, false, "Music" })
end)

for message, mistake in pairs({
    ['ui.button: there is no field "onClick"; the fields are'] = function() ui.button({ "Go", onClick = print }) end,
    ["ui.button: onPress must be a function, not a string"] = function() ui.button({ onPress = "go" }) end,
    ["ui.label: give a table in braces, not a string"] = function() ui.label("Go") end,
    ["ui.list: it needs a height"] = function() ui.list({}) end,
    ["ui.row: width must be a finite number"] = function() ui.row({ width = 0 / 0 }) end,
    ["ui.slider: max must be above min"] = function() ui.slider({ value = 1, min = 1 }) end,
    ["ui.open: anchor must be one of"] = function() ui.open(print, { anchor = "middle" }) end,
}) do
    test("a mistake names its line: " .. message, function(t)
        local problem = tostring(select(2, pcall(mistake)))
        t:ok(problem:find("tests/menus.lua:%d+: ") and problem:find(message, 1, true), problem)
    end)
end
