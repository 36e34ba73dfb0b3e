-- A menu's tick: build it, give it each player's input, and keep its picture.
local keys = require("shared.keys")
local menus = require("shared.menus")
local pointer = require("shared.pointer")

-- What each player's devices have reported in this tick.
local inbox = {}

local function heardFrom(player)
    inbox[player] = inbox[player] or { texts = {}, keys = {}, wheel = 0 }
    return inbox[player]
end

-- In a game for several players, the player's number follows an event's own arguments.
local function listen(event, arguments, note)
    umg.on(event, function(...)
        note(heardFrom(select(arguments + 1, ...) or 1), ...)
    end)
end

listen("@textinput", 1, function(heard, text) table.insert(heard.texts, text) end)
listen("@keypressed", 2, function(heard, key) heard.keys[key] = true end)
listen("@mousemoved", 4, function(heard) heard.moved = true end)
listen("@wheelmoved", 2, function(heard, _, y) heard.wheel = heard.wheel + y end)
listen("@mousepressed", 3, function(heard, _, _, button) heard.pressed = heard.pressed or button == 1 end)
listen("@mousereleased", 3, function(heard, _, _, button) heard.released = heard.released or button == 1 end)

local function hear(player, sheets)
    local reachable, top = menus.reachable(player)
    local heard = heardFrom(player)
    for _, menu in ipairs(reachable) do
        if sheets[menu] and not menu.fresh and pointer(menu, sheets[menu], player, heard) then
            break
        end
    end
    if top and sheets[top] and not top.fresh and top:isOpen() then
        keys(top, sheets[top], player, heard)
    end
end

local function update()
    local open, sheets = table.shallowCopy(menus.all()), {}
    for _, menu in ipairs(open) do
        -- The camera follows in @tick, which a title menu keeps from ever having run.
        if menu.fresh and menu.options.pause and umg.getWorldTime() == 0 then
            base.camera.snap()
        end
        sheets[menu] = menus.sheet(menu)
    end
    for _, player in ipairs(umg.getPlayers()) do
        hear(player, sheets)
    end
    for _, menu in ipairs(open) do
        menu.fresh = false
        menus.show(menu, sheets[menu])
    end
end

-- After the game's own handlers, so that ui.isOpen tells them whom a press is for.
umg.on("@update", 1000, function()
    if #menus.all() > 0 then
        update()
    end
end)

-- A handler of its own, so that an error in a menu does not leave a press to be heard again.
umg.on("@update", 1001, function()
    if next(inbox) then
        inbox = {}
    end
end)
