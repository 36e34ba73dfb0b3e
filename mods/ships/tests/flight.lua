local yard = require("tests._yard")

local function near(t, actual, expected)
    for i = 1, 3 do
        t:near(actual[i], expected[i], 1e-6)
    end
end

test("turns go the way that their names say", function(t)
    for _, case in ipairs({
        { turn = { 1, 0, 0 }, axis = { 0, 0, 1 }, points = { 0, 1, 0 } },
        { turn = { 0, 1, 0 }, axis = { 0, 0, 1 }, points = { 1, 0, 0 } },
        { turn = { 0, 0, 1 }, axis = { 1, 0, 0 }, points = { 0, -1, 0 } },
    }) do
        local pose, quarter = yard.ship({ Transform6DOF = { x = 5, qw = 3 } }).Transform6DOF, math.pi / 2
        ships.turn(pose, case.turn[1] * quarter, case.turn[2] * quarter, case.turn[3] * quarter)
        near(t, { ships.toWorldDirection(pose, unpack(case.axis)) }, case.points)
        near(t, { ships.toLocal(pose, ships.toWorld(pose, 1, 2, 3)) }, { 1, 2, 3 })
    end
end)

test("a ship flies where its nose points, and slides", function(t)
    local ship = yard.ship({ Transform6DOF = { qy = 1, qw = 1 }, Flight = { speed = 40, throttle = 2, slideY = 1 } })
    t:wait(8)
    near(t, { ships.velocity(ship) }, { 80, 20, 0 })
end)

test("lost parts spoil the handling", function(t)
    local whole, hurt = yard.ship({ Flight = { pitch = 1 } }), yard.ship({ Flight = { pitch = 1 } })
    local stalled = yard.ship({ Flight = { speed = 50 } })
    ships.damagePart(hurt, "rightWing", 30)
    ships.damagePart(stalled, "engines", 20)
    t:wait(8)
    t:near(hurt.Motion6DOF.pitch, 0.75 * whole.Motion6DOF.pitch)
    t:ok(hurt.Motion6DOF.roll > 0 and whole.Motion6DOF.roll == 0, "it lists toward the stump")
    t:near(stalled.Motion6DOF.vz, 20, 1e-6)
end)

test("steerToward comes round to a point dead astern", function(t)
    local ship = yard.ship({ Flight = { throttle = 0 } })
    t:waitUntil(function() return ships.steerToward(ship, 0, 0, -100) < 0.01 end, 6)
    t:near(select(3, ships.toWorldDirection(ship.Transform6DOF, 0, 0, 1)), -1, 0.001)
end)

test("a shot at the lead point hits a crossing ship", function(t)
    local gunner, target = yard.ship(), yard.ship({ Transform6DOF = { z = 400 }, Motion6DOF = { vx = 90, vy = -40 } })
    t:step()
    local x, y, z = ships.leadPoint(gunner.Transform6DOF, target, 300)
    ships.fire({ from = gunner.Transform6DOF, direction = { x = x, y = y, z = z }, speed = 300, owner = gunner })
    t:equal(t:expectEvent("partHit", 3), target)
end)
