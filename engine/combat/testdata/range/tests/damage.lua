local make = require("tests._make")

local BARREL = { health = 1, explosive = { radius = 20, damage = 100 } }

test("damage asks, tells, then kills", function(t)
    local owner, target, log = make.target(0, 99), make.target(0, 0), {}
    local shot = make.shot({ owner = owner })
    for _, factor in ipairs({ 2, 3 }) do
        umg.answer("damageMultiplier", function(_, source) return source == shot and factor or nil end)
    end
    umg.on("damaged", function(_, amount, source, attacker) log[#log + 1] = { amount, target.health, source, attacker } end)
    umg.on("died", function(_, source, attacker) log[#log + 1] = { "died", source, attacker } end)
    t:equal(combat.damage(target, 1), 1)
    combat.damage(target, 2, owner)
    t:equal(combat.damage(target, 20, shot), 120)
    t:equal(combat.damage(target, 20, shot), 0)
    t:equal(log, { { 1, 99 }, { 2, 97, owner, owner }, { 120, -23, shot, owner }, { "died", shot, owner } })
    t:flush()
    t:equal(umg.exists(target), false)
end)

test("a damaged handler can save the target", function(t)
    local target, deaths = make.target(0, 0), t:record("died")
    umg.on("damaged", function(ent) ent.health = 1 end)
    combat.damage(target, 500)
    t:equal({ #deaths, target:isDeleted() }, { 0, false })
end)

test("died comes once, however damage nests", function(t)
    local deaths, again = t:record("died"), true
    umg.on("damaged", function(ent)
        if again then
            again = false
            combat.damage(ent, 500)
        end
    end)
    umg.on("died", function(ent) combat.damage(ent, 500) end)
    combat.damage(make.target(0, 0), 500)
    t:equal(#deaths, 1)
end)

test("the engine's deletions are shallow", function(t)
    local loot = umg.spawn({})
    combat.damage(make.target(0, 0, { carrying = { loot } }), 100)
    t:step()
    t:ok(umg.exists(loot))
end)

test("a multiplier below zero is zero, and damage that calls itself is an error", function(t)
    local target = make.target(0, 0)
    umg.answer("damageMultiplier", function() return -1 end)
    t:equal({ combat.damage(target, 5), target.health }, { 0, 100 })
    umg.on("damaged", function(ent) combat.damage(ent, 1) end)
    t:expectError("without end", function() combat.damage(target, 1) end)
end)

test("heal stops at maxHealth, and raises no dead", function(t)
    local target, healed = make.target(0, 0, { maxHealth = 130 }), t:record("healed")
    t:equal({ combat.heal(target, 20), combat.heal(target, 20), combat.heal(target, 20), #healed }, { 20, 10, 0, 2 })
    combat.damage(target, 130)
    t:equal({ combat.heal(target, 20), target.health }, { 0, 0 })
end)

test("invulnerability lasts its duration after a wound", function(t)
    local target = make.target(0, 0, { invulnerability = { duration = 0.25 } })
    t:equal({ combat.damage(target, 0), combat.damage(target, 10), combat.damage(target, 10) }, { 0, 10, 0 })
    t:step(14)
    t:equal(combat.damage(target, 10), 0)
    t:step()
    t:equal(combat.damage(target, 10), 10)
end)

test("a blast falls off between centres, through walls, and spares its side", function(t)
    local owner = make.target(0, 0, { team = "red" })
    local all = { owner, make.target(5, 0, { team = "red" }), make.target(0, 0), make.target(0, 33), make.target(104, 0), make.target(76, 76) }
    make.wall(0, 15, 100, 5)
    local blasts = t:record("exploded")
    t:flush()
    combat.explode({ x = 0, y = 0, radius = 100, damage = 50, owner = owner })
    for i, health in ipairs({ 100, 100, 50, 67, 90, 100 }) do
        t:equal(all[i].health, health, "target " .. i)
    end
    t:equal({ #blasts, blasts[1].radius }, { 1, 100 })
end)

test("a projectile goes off once, on a wall, a body, its range or its fuse", function(t)
    local blasts, bomb = t:record("exploded"), { explosive = { radius = 0, damage = 5 } }
    make.wall(53, 0, 0, 10)
    make.target(108, 100)
    for y = 0, 300, 100 do
        make.shot({ from = { x = 0, y = y } }, bomb).lifetime = y == 300 and 0.25 or nil
    end
    make.shot(nil, bomb):delete()
    t:step(45)
    t:equal(#blasts, 4)
    for i, x in ipairs({ 50, 100, 150, 400 }) do
        t:near(blasts[i].x, x)
    end
end)

test("ten thousand barrels in a row all go up, for the first attacker", function(t)
    local owner, credited = make.target(-999, 0), 0
    for i = 1, 10000 do
        make.target(i * 20, 0, BARREL)
    end
    umg.on("died", function(_, _, attacker) credited = credited + (attacker == owner and 1 or 0) end)
    make.shot({ owner = owner })
    t:step(2)
    t:equal({ credited, #umg.group("explosive") }, { 10000, 0 })
end)

test("a chain that a mod scripts is queued too", function(t)
    local owner, credited = make.target(-999, 0), 0
    for i = 1, 12000 do
        make.target(i * 20, 0, { health = 1 })
    end
    umg.on("died", function(ent, _, attacker)
        credited = credited + (attacker == owner and 1 or 0)
        combat.explode({ x = ent.x, y = ent.y, radius = 20, damage = 100 })
    end)
    t:flush()
    combat.explode({ x = 0, y = 0, radius = 20, damage = 100, owner = owner })
    t:equal(credited, 12000)
end)

test("barrels that reach each other go off once each", function(t)
    local blasts = t:record("exploded")
    make.target(5, 0, BARREL)
    local barrel = make.target(0, 0, BARREL)
    t:flush()
    combat.damage(barrel, 1)
    t:ok(#blasts == 2 and blasts[1].source == barrel)
end)

test("a chain hits what has just been spawned, but not what its own handlers spawn", function(t)
    local deaths = t:record("died")
    umg.on("died", function(ent) make.target(ent.x, ent.y, BARREL) end)
    local first = make.target(0, 0, BARREL)
    make.target(20, 0, BARREL)
    combat.damage(first, 1)
    t:equal(#deaths, 2)
    combat.explode({ x = -20, y = 0, radius = 20, damage = 100 })
    t:equal(#deaths, 4)
end)

test("a blast may delete what it and a query are walking", function(t)
    for i = 1, 20 do
        make.target(i, 0)
    end
    t:flush()
    local walked, hurt = combat.inRadius(0, 0, 50), t:record("damaged")
    umg.on("damaged", function(target)
        for _, other in ipairs(combat.inRadius(target.x + 6, 0, 0, { except = target })) do
            other:delete()
        end
    end)
    for _, ent in ipairs(walked) do
        if not ent:isDeleted() then
            combat.explode({ x = 0, y = 0, radius = 50, damage = 1000 })
        end
    end
    t:equal({ #walked, #hurt, #combat.inRadius(0, 0, 50) }, { 20, 2, 0 })
end)

for _, event in ipairs({ "damaged", "exploded" }) do
    test("a blast that sets itself off for ever from " .. event .. " ends in an error", function(t)
        local blast = { x = 0, y = 0, radius = 50, damage = 1 }
        local target = make.target(0, 0, { health = 1e9 })
        make.target(9, 0, { health = 1e9 })
        local handler = umg.on(event, function() combat.explode(blast) end)
        t:flush()
        t:expectError("blasts set each other off without end", function() combat.explode(blast) end)
        handler:cancel()
        target.health = 5
        combat.explode(blast)
        t:equal(target.health, 4)
    end)
end

test("a zone pulses after each interval, at what is inside then, until its duration ends", function(t)
    local owner = make.target(0, 0, { team = "red" })
    local stayer, visitor, ally = make.target(24, 0), make.target(99, 0), make.target(0, 0, { team = "red" })
    local zone = umg.spawn({ x = 0, y = 0, damageZone = { radius = 20, damage = 5, interval = 0.1, duration = 0.3, owner = owner } })
    local hurt = t:record("damaged")
    t:step(5)
    t:equal(#hurt, 0)
    t:step(6)
    visitor.x = 0
    t:step()
    visitor.x = 99
    t:step(5)
    t:ok(umg.exists(zone) and hurt[1].source == zone and hurt[1].attacker == owner)
    t:step()
    t:equal({ stayer.health, visitor.health, ally.health, umg.exists(zone) }, { 85, 95, 100, false })
end)

test("a zone may pulse more often than the tick", function(t)
    local target = make.target(0, 0)
    umg.spawn({ x = 0, y = 0, damageZone = { radius = 1, damage = 1, interval = 0.007, duration = 0.51 } })
    t:step(60)
    t:equal(target.health, 100 - 72)
end)

test("contact damage hurts enemies that touch, at its interval", function(t)
    local biter = make.target(0, 0, { team = "red", vx = 600, vy = 0, contactDamage = { damage = 7, interval = 0.5 } })
    local ally, enemy = make.target(15, 0, { team = "red" }), make.target(30, 0, { solid = true })
    local hurt = t:record("damaged")
    t:step(32)
    t:equal({ #hurt, hurt[1].tick, hurt[2].tick, enemy.health, ally.health, biter.health }, { 2, 2, 32, 86, 100, 100 })
    t:ok(hurt[1].source == biter and hurt[1].attacker == biter)
end)
