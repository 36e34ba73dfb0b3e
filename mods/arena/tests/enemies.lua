local room = require("tests._room")

for _, kind in ipairs({ "mite", "slime", "bat", "skeleton", "puffcap", "brute", "warden", "lich" }) do
    test("a " .. kind .. " hurts a player who stands still", function(t)
        local player = room.clear(t)
        umg.spawn("arena:" .. kind, { x = 250, y = 0 })
        t:waitUntil(function() return player.health < 100 end, 12)
    end)
end

test("a horde finds its way from the far corner of another chamber", function(t)
    local player = room.clear(t)
    player.invulnerability.remaining = 100
    for i = 0, 99 do
        umg.spawn("arena:mite", { x = 1300 + i % 10 * 20, y = -1050 + math.floor(i / 10) * 10 })
    end
    t:waitUntil(function() return #combat.inRadius(0, 0, 300, { with = "enemy" }) > 90 end, 60)
end)

test("an add-on's enemy, which is a still image, chases too", function(t)
    local player = room.clear(t)
    umg.spawn({
        x = 200, y = 0, vx = 0, vy = 0, image = "brute", team = "enemy", enemy = {}, health = 60, hitbox = { radius = 20 },
        gait = {}, chaser = { speed = 90 }, contactDamage = {},
    })
    t:waitUntil(function() return player.health < 100 end, 4)
end)

test("the Warden's script reaches its beams when it is hurt, and ends with it", function(t)
    room.clear(t).invulnerability.remaining = 100
    local boss, beams = umg.spawn("arena:warden", { x = 400, y = 0 }), umg.group("beam")
    t:wait(2)
    t:equal({ boss.boss.phase, #umg.group("orbit"), #beams }, { 1, 2, 0 })
    combat.damage(boss, boss.maxHealth / 2)
    t:waitUntil(function() return #beams == 3 end, 10)
    t:ok(#umg.group("projectile") > 300)
    combat.damage(boss, boss.health)
    t:step(2)
    t:equal({ #umg.group("orbit"), #beams }, { 0, 0 })
end)

test("the later waves bring thousands", { settings = { firstWave = 9 } }, function(t)
    arena.getPlayer().invulnerability.remaining = 100
    arena.getPlayer().magnetRadius, arena.getPlayer().haste = 0, 0
    t:waitUntil(function() return #umg.group("enemy") > 2000 end, 15)
end)
