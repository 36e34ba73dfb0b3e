local room = require("tests._room")

for _, id in ipairs({ "wand", "scatter", "lance", "seeker", "bomb", "flask", "disc", "boomerang", "wisp", "sunbeam" }) do
    test(id .. " hurts the nearest enemy", function(t)
        room.clear(t)
        arena.grant(id)
        local dummy = room.dummy(150, 0)
        t:waitUntil(function() return dummy.health < 1000 end, 3)
    end)
end

test("the third level of a weapon adds a projectile", function(t)
    arena.grant("wand")
    arena.grant("wand")
    local weapon = umg.group("arm")[1].weapon
    t:equal(weapon.count, 2)
    t:near(weapon.damage, 11 * 1.6)
end)

test("holding the mouse button aims at the pointer", function(t)
    t:pointAt(0, -200)
    t:hold("aimAtPointer")
    local _, bolt = t:expectEvent("weaponFired")
    t:near(bolt.vx, 0, 5)
    t:ok(bolt.vy < 0, "it flies up")
end)

test("a disc comes back off a wall", function(t)
    room.clear(t).x = 330
    local disc = room.shoot("arena:disc", 600, 0, 1)
    t:expectEvent("projectileHitSolid", 1)
    t:near(disc.vy, -600)
    t:equal(disc.bounces, 4)
end)

test("a boomerang hits going and coming, and is caught", function(t)
    room.clear(t)
    local dummy, boomerang = room.dummy(100, 0), room.shoot("arena:boomerang", 760, 1, 0)
    t:waitUntil(function() return boomerang:isDeleted() end, 3)
    t:equal(dummy.health, 980)
    t:ok(math.abs(boomerang.x) < 30, "it ends at the player")
end)

test("a wisp weaves to both sides of its line at a steady speed", function(t)
    room.clear(t)
    local wisp, lowest, highest = room.shoot("arena:wisp", 400, 1, 0), 0, 0
    for _ = 1, 60 do
        t:step()
        lowest, highest = math.min(lowest, wisp.y), math.max(highest, wisp.y)
    end
    t:ok(lowest < -20 and highest > 20, "it swings")
    t:near(math.distance(wisp.vx, wisp.vy), 400)
end)

test("runes mark shots, and two together do what neither does alone", function(t)
    room.clear(t)
    room.dummy(400, 0)
    arena.grant("wand")
    local function nextShot(rune)
        arena.grant(rune)
        local _, shot = t:expectEvent("weaponFired", 1)
        return { shot.explosive.radius, shot.homing ~= nil, shot.thunderous == true, shot.bounces }
    end
    t:equal(nextShot("emberRune"), { 48, false, false })
    t:equal(nextShot("hunterRune"), { 76, true, false })
    t:equal(nextShot("stormRune"), { 76, true, true, 2 })
end)
