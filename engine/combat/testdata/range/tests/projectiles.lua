local make = require("tests._make")

test("the factory's defaults", function(t)
    local owner = make.target(-50, 0, { team = "red" })
    local shot = combat.makeProjectile({ from = { x = 1, y = 2 }, direction = { x = 3, y = 4 }, speed = 100, owner = owner })
    t:equal({ shot.x, shot.y, shot.vx, shot.vy, shot.image, shot.drawDepth }, { 1, 2, 60, 80, "normalHandgunBullet", 5 })
    t:near(shot.rot, math.atan2(4, 3))
    t:equal(shot.projectile, { damage = 10, owner = owner, team = "red" })
    t:equal(shot.effectiveRange, { base = 400, current = 400 })
    t:equal(shot.hitbox, { w = 6, h = 6 })
    t:equal(shot:type(), "base:bullet")
end)

test("another type gets the defaults that it leaves out", function(t)
    local heavy = make.shot({ type = "range:heavy" })
    t:equal({ heavy.projectile.damage, heavy.effectiveRange.current, heavy.drawDepth, heavy.hitbox.w }, { 25, 900, 1, 6 })
    t:equal(make.shot({ type = "range:bare" }).projectile.damage, 10)
    t:equal(umg.spawn({ projectile = {} }).effectiveRange.current, 400)
end)

test("a direction of any length is normalised", function(t)
    t:equal(make.shot({ direction = { x = 1e-300, y = 0 } }).vx, 600)
    t:near(make.shot({ direction = { x = 1e308, y = 1e308 } }).vx, 600 / math.sqrt(2))
end)

test("it flies exactly its range, then expires", function(t)
    local shot, expired = make.shot({ speed = 900 }), t:record("projectileExpired")
    t:step(26)
    t:near(shot.effectiveRange.current, 10)
    t:step()
    t:equal({ #expired, umg.exists(shot), shot.effectiveRange.current }, { 1, false, 0 })
    t:near(shot.x, 400)
end)

test("rounding grants no extra tick", function(t)
    make.turret({ trigger = true, fireRateMs = 1e6, speed = 300, count = 100, spread = 2 * math.pi })
    t:step(79)
    t:equal(#umg.group("projectile"), 100)
    t:step()
    t:equal(#umg.group("projectile"), 0)
end)

test("the last step can hit, but reaches no further", function(t)
    local near, far = make.target(407, 0), make.target(409, 100)
    make.shot({ speed = 1e6 })
    make.shot({ speed = 1e6, from = { x = 0, y = 100 } })
    local expired = t:record("projectileExpired")
    t:step()
    t:equal({ near.health, far.health, #expired }, { 90, 100, 1 })
end)

test("the nearest contact wins at any speed, and the shot is put there", function(t)
    local behind, wall = make.target(300, 0), make.wall(200, 0, 0.01, 100)
    local shot, hits = make.shot({ speed = 1e9 }), t:record("projectileHitSolid")
    t:step()
    t:ok(#hits == 1 and hits[1].solid == wall and not umg.exists(shot))
    t:near(shot.x, 196.995)
    t:near(shot.effectiveRange.current, 203.005)
    t:equal(behind.health, 100)
end)

test("the sweep allows for the body's own motion", function(t)
    local crosser = make.target(5, -500, { vx = 0, vy = 60000 })
    local dodger = make.target(190, 1000, { vx = 0, vy = 6000 })
    local latecomer = make.target(20, 1900, { vx = 0, vy = 6000 })
    make.shot()
    make.shot({ from = { x = 0, y = 1000 }, speed = 12000 })
    make.shot({ from = { x = 0, y = 2000 }, speed = 12000 })
    t:step()
    t:equal({ crosser.health, dodger.health, latecomer.health }, { 90, 100, 100 })
end)

test("a body that is teleported sweeps nothing", function(t)
    local body = make.target(30, -500, { vx = 0, vy = 0 })
    make.shot({ speed = 60, from = { x = 30, y = 0 } })
    t:step()
    body.y = 500
    t:step()
    t:equal(body.health, 100)
end)

test("circles have no corners", function(t)
    local ball = make.target(100, 100, { hitbox = { radius = 10 } })
    make.shot({ from = { x = 0, y = 183 }, direction = { x = 1, y = -1 } }, { hitbox = { radius = 2 } })
    t:step(30)
    t:equal(ball.health, 100)
    make.shot({ from = { x = 0, y = 184 }, direction = { x = 1, y = -1 } }, { hitbox = { radius = 2 } })
    t:step(30)
    t:equal(ball.health, 90)
end)

test("shots pass over their owner and its team, even once it is gone", function(t)
    local owner, ally = make.target(0, 0, { team = "red", solid = true }), make.target(100, 0, { team = "red" })
    local enemy, hurt = make.target(200, 0, { team = "blue" }), t:record("damaged")
    make.shot({ owner = owner })
    umg.spawn("base:bullet", { vx = 600, projectile = { owner = owner } })
    t:step(2)
    owner.team = "blue"
    owner:delete()
    t:step(30)
    t:equal({ owner.health, ally.health, enemy.health, hurt[1].attacker }, { 100, 100, 80 })
end)

test("having no team is not being on one", function(t)
    local owner, other = make.target(0, 0), make.target(100, 0)
    make.shot({ owner = owner })
    t:step(20)
    t:equal({ owner.health, other.health }, { 100, 90 })
end)

test("a new owner brings its team, and a team can be set alone", function(t)
    local shot = make.shot({ owner = make.target(0, 50, { team = "red" }) })
    shot.projectile.owner = make.target(0, 90, { team = "blue" })
    t:equal(shot.projectile.team, "blue")
    shot.projectile.team = "green"
    t:equal(shot.projectile.team, "green")
end)

test("a spent bullet does not hit a second enemy that it overlaps", function(t)
    local a, b = make.target(50, 0), make.target(50, 0)
    make.shot()
    t:step(10)
    t:equal(a.health + b.health, 190)
end)

test("two bullets that reach one enemy in a tick kill it once, and the second flies on", function(t)
    local frail, behind = make.target(50, 0, { health = 5 }), make.target(90, 0)
    make.shot({ speed = 6000 })
    make.shot({ speed = 6000 })
    local deaths, hits = t:record("died"), t:record("projectileHit")
    t:step()
    t:equal({ #deaths, #hits, frail.health, behind.health }, { 1, 2, -5, 90 })
end)

test("a solid with health takes damage and stops even a piercing shot", function(t)
    local crate, shot = make.target(50, 0, { solid = true }), make.shot(nil, { pierce = 9 })
    local hits, thuds = t:record("projectileHit"), t:record("projectileHitSolid")
    t:step(10)
    t:equal({ crate.health, #hits, #thuds, umg.exists(shot) }, { 90, 1, 1, false })
end)

test("solid = false stops nothing", function(t)
    local door, shot = make.wall(50, 0, 10, 10), make.shot()
    t:step()
    door.solid = false
    t:step(10)
    t:ok(umg.exists(shot))
end)

test("the world has no edges", function(t)
    local targets = { make.target(1e7, 0, { hitbox = { w = 1e7 - 200, h = 1e9 } }) }
    make.shot({ from = { x = 5e6, y = 0 } })
    for i, far in ipairs({ -1e3, -1e9, 1e12, -1e15 }) do
        targets[i + 1] = make.target(far + 100, far)
        for _ = 1, 50 do
            make.shot({ from = { x = far, y = far }, damage = 0.2 })
        end
    end
    t:step(20)
    for _, target in ipairs(targets) do
        t:near(target.health, 90)
    end
end)

test("absurd numbers break nothing else", function(t)
    make.target(1e308, -1e308, { vx = 1e308, vy = -1e308, speedScale = 1e308, hitbox = { w = 1e308, h = 1e308 } })
    make.wall(-1e308, 1e308, 1e308, 0)
    for _ = 1, 40 do
        make.shot({ speed = 1e308, from = { x = 0, y = 999 } }, { homing = {}, effectiveRange = { base = math.huge } })
    end
    local target = make.target(100, 0)
    t:step(3)
    target.health = 100
    make.shot()
    t:step(20)
    t:equal(target.health, 90)
end)

test("speedScale slows a projectile, and lifetime expires it", function(t)
    local shot, expired = make.shot(nil, { speedScale = 0.5, lifetime = 0.5 }), t:record("projectileExpired")
    t:step(30)
    t:equal({ shot.vx, #expired, umg.exists(shot) }, { 600, 1, false })
    t:near(shot.x, 150)
end)

test("one with no range flies for ever, and one with no hitbox is a point", function(t)
    local grazed, shot = make.target(500, 6), make.shot()
    shot.effectiveRange, shot.hitbox = nil, nil
    t:step(100)
    t:near(shot.x, 1000)
    t:equal(grazed.health, 100)
end)

test("a projectile with health can be shot down, but not by its owner", function(t)
    local owner = make.target(0, -200)
    local torpedo = make.shot({ type = "range:torpedo", owner = owner, speed = 3000 })
    make.shot({ owner = owner, speed = 3000 })
    t:step(2)
    t:equal(torpedo.health, 5)
    make.shot({ from = { x = 190, y = 0 }, direction = { x = -1, y = 0 }, speed = 3000 })
    t:step()
    t:equal(umg.exists(torpedo), false)
end)

test("a hit's handlers may change what later hits were counting on", function(t)
    local targets, shots = {}, {}
    for i = 1, 6 do
        targets[i], shots[i] = make.target(50, i * 100), make.shot({ from = { x = 0, y = i * 100 }, speed = 6000 })
    end
    umg.on("projectileHit", function(_, target)
        if target == targets[1] then
            shots[2]:delete()
            targets[3].health, targets[4].hitbox, shots[5].projectile = nil, nil, nil
            for _ = 1, 3000 do
                make.shot({ from = { x = 0, y = -999 } })
            end
        end
    end)
    t:step()
    t:equal({ targets[2].health, targets[4].health, targets[5].health, targets[6].health }, { 100, 100, 100, 90 })
    t:near(shots[3].x, 100)
end)
