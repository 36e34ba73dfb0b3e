local function victim(x, y, team)
    return umg.spawn({ x = x, y = y or 0, health = 100, team = team, hitbox = { radius = 10 } })
end

local function laser(beam)
    beam.length = beam.length or 300
    beam.damagePerSecond = 60
    return umg.spawn({ x = 0, y = 0, beam = beam })
end

test("a beam burns its first victim by the one damage path", function(t)
    local owner = victim(0, 0)
    local first, second = victim(100), victim(200)
    local beam = laser({ owner = owner })
    local damaged = t:record("damaged")
    t:step(10)
    t:equal({ owner.health, first.health, second.health, beam.beam.reach }, { 100, 90, 100, 90 })
    t:equal({ unpack(damaged[1]) }, { first, 1, beam, owner })
end)

test("it pierces as far as a solid, and spares its owner's team even when the owner is gone", function(t)
    local owner = victim(0, 0, "red")
    local bodies = { victim(50, 0, "red"), victim(100), victim(150), victim(250) }
    umg.spawn({ x = 200, y = 0, solid = true, hitbox = { w = 10, h = 50 } })
    local beam = laser({ owner = owner, pierce = math.huge })
    t:step()
    owner:delete()
    t:step()
    t:equal({ bodies[1].health, bodies[2].health, bodies[3].health, bodies[4].health }, { 100, 98, 98, 100 })
    t:near(beam.beam.reach, 195)
end)

test("it follows rot, is as wide as it says, and ends square", function(t)
    local grazed, missed, beyond = victim(14, 100), victim(-16, 100), victim(0, 311)
    local beam = laser({ width = 10, pierce = 5 })
    beam.rot = math.pi / 2
    t:step()
    t:equal({ grazed.health, missed.health, beyond.health, beam.beam.reach }, { 99, 100, 100, 300 })
    beam.beam.length = 0
    t:step()
    t:equal(grazed.health, 99)
end)

test("with no owner it is on its own entity's side", function(t)
    local turret = victim(0, 0, "red")
    turret.beam = { length = 300, damagePerSecond = 6000 }
    local friend, foe = victim(50, 0, "red"), victim(100)
    local died = t:record("died")
    t:step(2)
    t:equal({ turret.health, friend.health }, { 100, 100 })
    t:equal({ #died, unpack(died[1]) }, { 1, foe, turret, turret })
end)
