local make = require("tests._make")

local function ticksOf(calls)
    local ticks = {}
    for i, call in ipairs(calls) do
        ticks[i] = call.tick
    end
    return ticks
end

local function anglesOf(calls)
    local angles = {}
    for i, call in ipairs(calls) do
        local shot = call.projectile
        assert(math.abs(math.cos(shot.rot) * 1500 - shot.vx) + math.abs(math.sin(shot.rot) * 1500 - shot.vy) < 1e-9, "rot follows vx, vy")
        angles[i] = math.floor(math.deg(shot.rot) + 0.5) % 360
    end
    return angles
end

test("a player fires to the right while shoot is held", function(t)
    local player, fired = make.turret({ damage = 7 }, { input = {} }), t:record("weaponFired")
    t:step(5)
    t:equal(#fired, 0)
    t:hold("shoot")
    t:step(13)
    t:release("shoot")
    t:equal(ticksOf(fired), { 6, 18 })
    local shot = fired[2].projectile
    t:equal({ shot.x, shot.vx, shot.vy, shot.projectile.damage }, { 25, 1500, 0, 7 }, "it moved in the tick that it was fired")
    t:ok(shot.projectile.owner == player and fired[2].shooter == player)
    t:step(30)
    t:equal(#fired, 2)
end)

test("AI fires to the left in the first 100 ms of every 2 seconds", function(t)
    make.turret({ fireRateMs = 50 })
    local fired = t:record("weaponFired")
    t:step(239)
    t:equal(ticksOf(fired), { 1, 4, 120, 123 })
    t:equal({ fired[1].projectile.vx, fired[1].projectile.vy }, { -1500, 0 })
end)

test("trigger and aim override both rules", function(t)
    make.turret({ trigger = false })
    make.turret({ trigger = false }, { input = {} })
    make.turret({ trigger = true, aim = math.pi / 2 + 4 * math.pi })
    local fired = t:record("weaponFired")
    t:hold("shoot")
    t:step(13)
    t:equal(anglesOf(fired), { 90, 90 })
end)

for _, rate in ipairs({ 1, 7, 1000 / 60, 25, 110, 333 }) do
    test(("a rate of %g ms does not drift with the tick"):format(rate), function(t)
        make.turret({ trigger = true, fireRateMs = rate })
        local fired = 0
        umg.on("weaponFired", function() fired = fired + 1 end)
        t:step(601)
        t:equal(fired, 1 + math.floor(10000 / rate + 1e-9))
    end)
end

test("a blocked turret dumps no volley", function(t)
    local turret, fired = make.turret({ trigger = true, fireRateMs = 5 }), t:record("weaponFired")
    for _, block in ipairs({
        function(blocked) turret.weapon.trigger = not blocked end,
        function(blocked) turret.fireRateScale = blocked and 0 or 1 end,
    }) do
        t:step(3)
        block(true)
        local before = #fired
        t:step(100)
        t:equal(#fired, before)
        block(false)
        t:step()
        t:equal(#fired, before + 1)
    end
end)

test("tapping does not beat the rate, and lastShotTime delays the first shot", function(t)
    local turret, fired = make.turret({ trigger = true, lastShotTime = 100 }), t:record("weaponFired")
    for tick = 1, 43 do
        turret.weapon.trigger = tick % 2 == 0
        t:step()
    end
    t:equal(ticksOf(fired), { 18, 30, 42 })
    t:near(turret.weapon.lastShotTime, 700)
end)

test("fireRateScale multiplies the rate", function(t)
    make.turret({ trigger = true }, { fireRateScale = 2 })
    local fired = t:record("weaponFired")
    t:step(13)
    t:equal(ticksOf(fired), { 1, 7, 13 })
end)

for name, case in pairs({
    ["a fan includes its ends"] = { count = 3, spread = math.pi / 2, angles = { 45, 90, 135 } },
    ["an even fan is centred"] = { count = 2, spread = math.pi, angles = { 0, 180 } },
    ["one shot ignores spread"] = { count = 1, spread = 1, angles = { 90 } },
    ["a ring doubles no shot"] = { count = 4, spread = 2 * math.pi, angles = { 90, 180, 270, 0 } },
}) do
    test(name, function(t)
        make.turret({ trigger = true, aim = math.pi / 2, count = case.count, spread = case.spread })
        local fired = t:record("weaponFired")
        t:step()
        t:equal(anglesOf(fired), case.angles)
    end)
end

test("projectileType picks the type, and the weapon gives the damage", function(t)
    make.turret({ projectileType = "range:heavy", damage = 3 })
    make.turret({ projectileType = "base:missile" })
    local fired = t:record("weaponFired")
    t:step()
    local heavy, missile = fired[1].projectile, fired[2].projectile
    t:equal({ heavy:type(), heavy.projectile.damage, heavy.effectiveRange.base }, { "range:heavy", 3, 900 })
    t:equal({ missile.image, missile.homing.turnRate }, { "normalHandgunBullet", 4 })
end)

test("handlers and inits may spawn, delete and disarm while weapons fire", function(t)
    local turrets = {}
    for i = 1, 4 do
        turrets[i] = make.turret({ projectileType = "range:shedding", count = 3, spread = 1 }, { x = i * 100 })
    end
    local fired = t:record("weaponFired")
    umg.on("weaponFired", function()
        turrets[2]:delete()
        turrets[3].weapon = nil
        make.turret({ trigger = false })
    end)
    t:step()
    t:equal(#fired, 6)
    t:equal({ fired[1].projectile.startedAt, fired[6].projectile.startedAt }, { 100, 400 })
    t:equal(#umg.group("projectile"), 6 * 21)
end)

test("a rate that no world could hold is an error, not a hang", function(t)
    make.turret({ trigger = true, fireRateMs = 1e-9 })
    t:expectError("a weapon of base:bullet with fireRateMs 1e-09 and count 1 cannot fire: more than", function() t:step(2) end)
end)
