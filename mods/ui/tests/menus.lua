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

local function openFragile()
    local state = { broken = false }
    state.menu = ui.open(function() return ui.button({ "Play", size = state.broken and "big" or 20 }) end, { pause = true })
    state.broken = true
    return state
end

test("a menu that fails says why, and comes back when it is mended", function(t)
    local state = openFragile()
    t:expectError("ui.button: size must be a number", function() t:step() end)
    t:step(2)
    t:equal({ #t:draw("text", "This menu has an error."), umg.isPaused() }, { 1, true })
    state.broken = false
    t:step()
    t:equal({ #t:draw("text", "Play"), #t:draw("text", "Close") }, { 1, 0 })
end)

test("a menu that fails can be closed, and the others go on", function(t)
    local state = shop.open()
    openFragile()
    t:expectError("ui.button: size must be a number", function() t:step() end)
    t:step()
    t:press("confirm")
    t:step(2)
    t:equal({ state.menu:isOpen(), umg.isPaused(), ui.getFocus() }, { true, false, "Music" })
end)

test("Space presses, for a player whose half of the keyboard has no Return", function(t)
    local menu = ui.open(function(self) return ui.button({ "Leave", onPress = self.close }) end)
    t:step()
    t:pressKey("space")
    t:step()
    t:equal(menu:isOpen(), false)
end)

test("close serves as a callback", function(t)
    local menu = ui.open(function(self) return ui.button({ "Leave", onPress = self.close }) end)
    ui.press("Leave")
    t:equal(menu:isOpen(), false)
end)

test("the camera is on its target behind a title menu", function(t)
    umg.spawn({ x = 200, y = 130, cameraTarget = {} })
    shop.open({ pause = true })
    t:step()
    local x, y = umg.graphics.getCamera()
    t:equal({ x, y }, { 200, 130 })
end)

test("a menu cannot be opened while drawing", function(t)
    umg.on("drawHud", function() shop.open() end)
    t:expectError("ui.open: a menu draws itself", function() t:draw() end)
    t:equal(ui.isOpen(), false)
end)

local BULLET = "normalHandgunBullet"

for message, mistake in pairs({
    ['ui.button: there is no field "onClick"; the fields are'] = function() ui.button({ "Go", onClick = print }) end,
    ["ui.button: onPress must be a function, not a string"] = function() ui.button({ onPress = "go" }) end,
    ["ui.label: give a table in braces, not a string"] = function() ui.label("Go") end,
    ["ui.list: it needs a height"] = function() ui.list({}) end,
    ["ui.row: width must be a finite number"] = function() ui.row({ width = 0 / 0 }) end,
    ["ui.slider: max must be above min"] = function() ui.slider({ value = 1, min = 1 }) end,
    ["ui.open: anchor must be one of"] = function() ui.open(print, { anchor = "middle" }) end,
    ["ui.open: area must be four numbers from 0 to 1"] = function() ui.open(print, { area = { 0, 0, 640, 360 } }) end,
    ["ui.open: there is no player 2"] = function() ui.open(print, { player = 2 }) end,
    ["ui.open: its function must return one widget"] = function() ui.open(function() end) end,
    ["ui.panel: width: give a number of at least 0"] = function() ui.open(function() return ui.panel({ width = -5 }) end) end,
    ["ui.button: item 2 is a function; write onPress"] = function() ui.button({ "Go", print }) end,
    ['ui.row: item 1 is a table with the field "kind"'] = function() ui.row({ { kind = "sword" } }) end,
    ['ui.label: color: "redd" is not a colour; try "red"'] = function() ui.label({ color = "redd" }) end,
    ['ui.label: font: no font "bolt"; try "bold"'] = function() ui.label({ font = "bolt" }) end,
    ["ui.label: size: give a number above 0"] = function() ui.label({ size = 0 }) end,
    ['ui.image: no image "potion"'] = function() ui.image({ "potion" }) end,
    ['ui.setTheme: pressSound: no sound "click"'] = function() ui.setTheme({ pressSound = "click" }) end,
    ["is an image; write { image ="] = function() ui.setTheme({ panel = BULLET }) end,
    ["must be a whole number from 0 to"] = function() ui.setTheme({ panel = { image = BULLET, border = 100 } }) end,
}) do
    test("a mistake names its line: " .. message, function(t)
        local problem = tostring(select(2, pcall(mistake)))
        t:ok(problem:find("tests/menus.lua:%d+: ") and problem:find(message, 1, true), problem)
    end)
end
