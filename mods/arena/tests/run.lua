local room = require("tests._room")
local state = umg.storage

local function shows(t, text)
    return #t:draw("text", text) > 0
end

test("the player walks, and stops at the wall", function(t)
    local player = room.clear(t)
    t:hold("down")
    t:wait(3)
    t:near(player.y, 360 - 24 - 13, 0.5)
end)

test("gems give a level, and the world waits for a card", function(t)
    for _ = 1, 5 do
        umg.spawn("arena:gem", { x = 80, y = 0, vx = 0, vy = 0 })
    end
    t:waitUntil(umg.isPaused, 2)
    t:ok(shows(t, "Level 2"))
    local time, card = umg.getWorldTime(), state.cards[2]
    t:step(10)
    t:equal(umg.getWorldTime(), time)
    t:pressKey("2")
    t:step(2)
    t:equal({ umg.isPaused(), state.levels[card], #umg.group("arm") }, { false, 1, 2 })
end)

test("pause stops the world until it is pressed again", function(t)
    t:press("pause")
    t:step(2)
    t:ok(umg.isPaused() and shows(t, "Paused"))
    t:press("pause")
    t:step(2)
    t:ok(not umg.isPaused())
end)

test("dying ends the run, and confirm starts a fresh one", function(t)
    local first = arena.getPlayer()
    t:step()
    arena.grant("lance")
    combat.damage(first, 1000)
    t:equal(t:expectEvent("arena:runEnded", 3), false)
    t:ok(shows(t, "Game over"))
    t:press("confirm")
    t:step(2)
    t:ok(arena.getPlayer() ~= first)
    t:equal({ arena.getPlayer().health, state.levels, #umg.group("arm") }, { 100, { wand = 1 }, 1 })
end)

test("killing the last Warden wins", { settings = { firstWave = 10 } }, function(t)
    local bosses = umg.group("boss")
    t:waitUntil(function() return #bosses > 0 end, 2)
    combat.damage(bosses[1], 1e6)
    t:equal(t:expectEvent("arena:runEnded", 4), true)
end)

test("the autopilot fights and takes cards", { autopilot = true }, function(t)
    t:waitUntil(function() return state.level > 2 end, 60)
    t:ok(state.kills >= 5 and arena.getPlayer())
end)
