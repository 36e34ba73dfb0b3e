local make = require("tests._make")

local function ricochet(shot, _, _, _, nx, ny)
    local into = shot.vx * nx + shot.vy * ny
    shot.vx, shot.vy = shot.vx - 2 * into * nx, shot.vy - 2 * into * ny
    return "keep"
end

test("pierce ends on its last victim, hitting each once in order", function(t)
    local row = {}
    for i = 4, 1, -1 do
        row[i] = make.target(i * 50, 0)
    end
    local shot, hits = make.shot({ speed = 1e5 }, { pierce = 3 }), t:record("projectileHit")
    t:step()
    t:ok(#hits == 3 and hits[1].target == row[1] and hits[2].target == row[2] and hits[3].target == row[3])
    t:equal({ row[4].health, umg.exists(shot) }, { 100, false })
    t:near(shot.x, 142)
end)

test("a victim that is huge, or is knocked back into the path, is hit once", function(t)
    local giant = make.target(300, 100, { hitbox = { w = 500, h = 50 } })
    local knocked, thrown = make.target(50, 0, { vx = 0, vy = 0 }), make.target(50, 200)
    for y = 0, 200, 100 do
        make.shot({ from = { x = 0, y = y } }, { pierce = 9, knockback = 150 })
    end
    umg.on("projectileHit", function(_, target)
        thrown.x = thrown.x + (target == thrown and 5 or 0)
    end)
    t:step(45)
    t:equal({ giant.health, knocked.health, thrown.health }, { 90, 90, 90 })
    t:near(knocked.x, 200)
end)

test("endless pierce hits each of a crowd once", function(t)
    for i = 1, 700 do
        make.target(50 + i % 3, 0, { health = i % 2 == 0 and 100 or 10 })
    end
    local hits = t:record("projectileHit")
    make.shot({ speed = 120 }, { pierce = math.huge })
    t:step(40)
    t:equal({ #hits, #umg.group("health") }, { 700, 350 })
end)

test("the question gets the point and the normal", function(t)
    local asked = {}
    umg.answer("projectileContact", function(_, other, x, y, nx, ny)
        asked[other] = { x, y, nx, ny }
        return false
    end)
    local wall, ball = make.wall(0, 105, 50, 10), make.target(108, 6, { hitbox = { radius = 10 } })
    make.shot({ direction = { x = 0, y = 1 } })
    make.shot(nil, { hitbox = { radius = 0 } })
    t:step(20)
    for i = 1, 4 do
        t:near(asked[wall][i], ({ 0, 97, 0, -1 })[i])
        t:near(asked[ball][i], ({ 100, 0, -0.8, -0.6 })[i])
    end
    t:equal({ ball.health, #umg.group("projectile") }, { 90, 0 })
end)

test("pass ignores a body, and the rest of the step is swept", function(t)
    local ghost, behind = make.target(50, 0, { solid = true }), make.target(90, 0)
    umg.answer("projectileContact", function(_, other)
        if other == ghost then
            ghost.x = ghost.x + 1e-9
            return "pass"
        end
    end)
    make.shot({ speed = 6000 })
    t:step()
    t:equal({ ghost.health, behind.health }, { 100, 90 })
end)

test("keep bounces between tiled walls until the range is spent", function(t)
    for _, x in ipairs({ -58, 58 }) do
        make.wall(x, -10, 10, 20)
        make.wall(x, 10, 10, 20)
    end
    umg.answer("projectileContact", ricochet)
    local shot, thuds = make.shot({ speed = 700 }), t:record("projectileHitSolid")
    t:expectEvent("projectileExpired", 2)
    t:equal(#thuds, 4)
    t:near(shot.x, 0)
end)

test("a ricochet leaves a wall that is moving toward it", function(t)
    make.wall(100, 0, 50, 50, { vx = -200, vy = 0 })
    umg.answer("projectileContact", ricochet)
    local shot, thuds = make.shot(), t:record("projectileHitSolid")
    t:step(20)
    t:equal({ #thuds, shot.vx }, { 1, -600 })
end)

test("a kept shot hits a victim again only after clearVictims", function(t)
    local target, shot = make.target(50, 0, { hitbox = { w = 60, h = 60 } }), make.shot()
    umg.answer("projectileContact", function() return "keep" end)
    t:step(2)
    t:near(shot.x, 17)
    t:step(2)
    t:equal(target.health, 90)
    combat.clearVictims(shot)
    t:step(20)
    t:equal({ target.health, umg.exists(shot) }, { 80, true })
end)

test("an answerer that ends the shot spares the target", function(t)
    local target = make.target(50, 0)
    umg.answer("projectileContact", function(shot) shot:delete() end)
    make.shot()
    t:step(10)
    t:equal(target.health, 100)
end)

test("a shot that a handler moves, or gives more range, stays so", function(t)
    local portal, booster = make.target(50, 0), make.target(50, 100)
    local sent, boosted = make.shot({ speed = 6000 }, { pierce = 2 }), make.shot({ speed = 6000, from = { x = 0, y = 100 } }, { pierce = 2 })
    umg.on("projectileHit", function(shot, target)
        if target == portal then
            shot.x = -1000
        elseif target == booster then
            shot.effectiveRange.current = 1000
        end
    end)
    t:step()
    t:equal(sent.x, -1000)
    t:near(boosted.effectiveRange.current, 942)
end)

test("a wrong answer is reported, and is an ordinary hit", function(t)
    local target = make.target(50, 0)
    umg.answer("projectileContact", function() return "kepe" end)
    make.shot()
    t:expectError('try "keep"', function() t:step(10) end)
    t:equal(target.health, 90)
end)

test("a pool recycles its oldest, which neither explodes nor expires", function(t)
    local shots, blasts, expired = {}, t:record("exploded"), t:record("projectileExpired")
    for i = 1, 8 do
        shots[i] = make.shot({ type = "range:pooled" }, i == 4 and { marked = true } or nil)
        t:step(i % 2)
    end
    t:flush()
    for i, shot in ipairs(shots) do
        t:equal(umg.exists(shot), i > 5, "shot " .. i)
    end
    t:equal({ #blasts, #expired }, { 0, 0 })
end)

test("a pool counts only the living, and caps volleys and plain spawns", function(t)
    local first, second = make.shot({ type = "range:pooled" }), make.shot({ type = "range:pooled" })
    make.shot({ type = "range:pooled" })
    second:delete()
    make.shot({ type = "range:pooled" })
    t:equal(first:isDeleted(), false)
    make.turret({ projectileType = "range:pooled", count = 10 })
    t:step()
    t:equal(#umg.group("pool"), 3)
    local last
    for _ = 1, 10 do
        last = umg.spawn("range:pooled")
    end
    t:step()
    t:equal({ #umg.group("pool"), umg.exists(last) }, { 3, true })
end)

test("a recycled bullet carries nothing over, and a kept reference stays dead", function(t)
    local victim, between = make.target(20, 0), make.target(100, 30)
    local old = make.shot({ type = "range:pooled" }, { marked = true, homing = { turnRate = 0 } })
    t:step(20)
    local id, new = old.id, {}
    for i = 1, 6 do
        new[i] = make.shot({ type = "range:pooled", from = { x = 20, y = 30 }, direction = { x = 0, y = -1 } })
        t:flush()
    end
    old.x = 999
    t:step(5)
    t:equal({ victim.health, between.health, umg.exists(old), old.id }, { 60, 100, false, id })
    for _, shot in ipairs(new) do
        t:ok(shot ~= old and shot.x == 20 and not shot.marked and not shot.homing)
    end
end)
