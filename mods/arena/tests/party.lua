local room = require("tests._room")

test("a latecomer gets what the party was given, and takes their weapons when they go", function(t)
    arena.grant("lance")
    t:join(2)
    t:step(2)
    t:equal({ arena.getPlayers()[2].wizard.levels, #umg.group("arm") }, { { wand = 1, lance = 1 }, 4 })
    t:leave(2)
    t:step(3)
    t:equal({ #arena.getPlayers(), #umg.group("arm") }, { 1, 2 })
end)

test("each player chooses a card, and the world waits for both", { players = 2 }, function(t)
    room.dropGems(8)
    t:waitUntil(umg.isPaused, 2)
    t:step()
    for _, text in ipairs(t:draw("text")) do
        t:ok(not text.name:find("^Wave"), "nothing lies under a heading")
    end
    ui.press(ui.getFocus(2) or "", 2)
    t:equal({ umg.isPaused(), ui.isOpen(1), ui.isOpen(2) }, { true, true, false })
    t:step(21 * 60)
    t:equal({ umg.isPaused(), #umg.group("arm") }, { false, 4 }, "but not for ever")
end)

test("a fallen wizard is raised by a friend, and the run ends with the last", { players = 2 }, function(t)
    room.clear(t)
    local first, second = unpack(arena.getPlayers())
    second.x = 300
    combat.damage(second, 1000)
    t:wait(2)
    t:equal(arena.getPlayers(), { first })
    t:equal(combat.damage(second, 10), 0)
    second.x = 30
    t:wait(2)
    t:equal({ arena.getPlayers(), second.health }, { { first, second }, 51 })
    combat.damage(second, 1000)
    combat.damage(first, 1000)
    t:equal(t:expectEvent("arena:runEnded", 3), false)
end)

test("an enemy turns to the nearer wizard", { players = 2 }, function(t)
    room.clear(t)
    local second, slime = arena.getPlayers()[2], umg.spawn("arena:slime", { x = -400, y = 0 })
    t:step()
    second.x = -600
    t:waitUntil(function() return slime.chase.target == second end, 1)
end)
