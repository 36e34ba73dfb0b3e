local make = require("tests._make")

test("nearest goes by centres, within a radius", function(t)
    make.wall(1, 0, 10, 10)
    local near, giant = make.target(30, 0), make.target(0, 40, { hitbox = { radius = 39 } })
    t:flush()
    t:equal({ combat.nearest(0, 0), combat.nearest(0, 0, 30), combat.nearest(0, 0, nil, { except = near }) }, { near, near, giant })
    t:equal(combat.nearest(0, 0, 29), nil)
end)

test("inRadius goes by hitboxes, nearest first", function(t)
    local edge, middle = make.target(54, 0), make.target(0, 3)
    make.target(40, 41.5)
    t:flush()
    t:equal(combat.inRadius(0, 0, 50), { middle, edge })
    t:equal(#combat.inRadius(0, 0, math.huge), 3)
    t:equal(combat.inRadius(999, 0, 50), {})
end)

test("raycast finds the first solid or damageable", function(t)
    local me, enemy, wall = make.target(0, 0), make.target(50, 0), make.wall(100, 0, 10, 10)
    t:flush()
    t:equal(combat.raycast(0, 0, 200, 0, { except = me }), { entity = enemy, x = 45, y = 0, nx = -1, ny = 0, distance = 45 })
    t:equal(combat.raycast(0, 0, 200, 0, { with = "solid" }).entity, wall)
    t:equal(combat.raycast(0, 0, 200, 0).distance, 0)
    t:equal(combat.raycast(10, 0, 40, 0), nil)
end)

test("filters go by team and component, and find what is not in the index", function(t)
    local me, ally, enemy = make.target(0, 0, { team = "red" }), make.target(10, 0, { team = "red" }), make.target(20, 0, { team = "blue" })
    local coin, shot = umg.spawn({ x = 30, y = 0, coin = true }), make.shot({ owner = enemy })
    make.shot({ owner = me })
    t:flush()
    t:equal(combat.inRadius(0, 0, 99, { team = "red" }), { me, ally })
    t:equal(combat.inRadius(0, 0, 99, { enemyOf = me }), { enemy })
    t:equal(combat.inRadius(0, 0, 99, { enemyOf = shot }), { me, ally })
    t:equal(combat.inRadius(0, 0, 99, { with = "projectile", enemyOf = me }), { shot })
    t:equal(combat.nearest(0, 0, nil, { with = "coin" }), coin)
    t:equal({ combat.nearest(0, 0, nil, { with = "dragon" }), combat.nearest(0, 0, nil, { team = "green" }) }, {})
end)

test("filters work with more teams than the index has layers", function(t)
    local last
    for i = 1, 100 do
        last = make.target(i, 0, { team = "team" .. i })
    end
    t:flush()
    t:equal(combat.nearest(0, 0, nil, { team = "team100" }), last)
    t:equal(#combat.inRadius(0, 0, 999, { enemyOf = last }), 99)
end)

test("a query sees spawns, writes and deletions at once", function(t)
    local a, b, c = make.target(10, 0), make.target(20, 0), make.target(30, 0)
    t:equal({ combat.inRadius(0, 0, 20), combat.raycast(99, 0, 0, 0).entity }, { { a, b }, c })
    t:flush()
    t:equal(combat.nearest(0, 0), a)
    a.x = 500
    t:equal(combat.nearest(0, 0), b)
    a.hitbox = { radius = 499 }
    t:equal(combat.inRadius(0, 0, 2), { a })
    c.health = nil
    b:delete()
    t:equal(combat.nearest(0, 0), a)
end)

test("queries work while drawing, and what writes does not", function(t)
    local target, seen = make.target(10, 0), nil
    umg.on("@draw", function()
        seen = { combat.nearest(0, 0, nil, { with = "health" }), (pcall(combat.damage, target, 1)) }
    end)
    t:step()
    t:draw()
    t:equal(seen, { target, false })
end)

test("inRadius stops at a limit, and keeps the nearest", function(t)
    local row = {}
    for i = 20, 1, -1 do
        row[i] = make.target(i * 20, 0)
    end
    t:equal(combat.inRadius(0, 0, math.huge, { limit = 2 }), { row[1], row[2] })
    t:flush()
    t:equal(combat.inRadius(0, 0, math.huge, { limit = 2, except = row[1] }), { row[2], row[3] })
    t:equal(combat.inRadius(0, 0, 20, { limit = 5 }), { row[1] })
    t:equal(combat.inRadius(0, 0, 999, { limit = 0 }), {})
    t:equal(#combat.inRadius(0, 0, 999, { limit = math.huge }), 20)
    for _, limit in ipairs({ -1, 1.5 }) do
        local _, problem = pcall(combat.inRadius, 0, 0, 999, { limit = limit })
        t:equal(problem:match("filter.limit must be a whole number of at least 0") ~= nil, true)
    end
end)
