local room = require("tests._room")

for _, kind in ipairs({ "slime", "bat", "skeleton", "puffcap", "brute", "warden" }) do
    test("a " .. kind .. " hurts a player who stands still", function(t)
        local player = room.clear(t)
        umg.spawn("arena:" .. kind, { x = 250, y = 0, maxHealth = 900 })
        t:waitUntil(function() return player.health < 100 end, 12)
    end)
end

test("an enemy finds its way round a wall", function(t)
    local player = room.clear(t)
    umg.spawn("arena:slime", { x = 10, y = 450 })
    t:waitUntil(function() return player.health < 100 end, 15)
end)

test("the Warden changes its pattern with each third of its health", function(t)
    room.clear(t)
    local boss, counts = umg.spawn("arena:warden", { x = 500, y = 0, maxHealth = 900 }), {}
    for phase = 1, 3 do
        t:step()
        counts[phase] = boss.weapon.count
        combat.damage(boss, 301)
    end
    t:equal(counts, { 5, 18, 3 })
    t:step()
    t:equal(#umg.group("orbit"), 0, "its watchers die with it")
end)
