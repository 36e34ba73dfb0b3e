local dungeon = require("tests._dungeon")

local function walk(t, x, y, path)
    local length, from = 0, { x = x, y = y }
    for _, point in ipairs(path) do
        t:equal(combat.canSee(from.x, from.y, point.x, point.y), true)
        length = length + dungeon.apart(from, point)
        from = point
    end
    return length
end

test("with nothing in the way a path is its goal", function(t)
    t:equal(tiles.path(0, 0, 30, 40), { { x = 30, y = 40 } })
    dungeon.rooms()
    t:equal(tiles.path(30, 30, 100, 150), { { x = 100, y = 150 } })
end)

test("a path takes the nearest door that the body fits", function(t)
    dungeon.rooms()
    t:near(walk(t, 40, 30, tiles.path(40, 30, 300, 30)), 262.5, 2)
    t:near(walk(t, 40, 30, tiles.path(40, 30, 300, 30, { radius = 8 })), 266, 3)
    t:near(walk(t, 40, 30, tiles.path(40, 30, 300, 30, { radius = 12 })), 376, 12)
    t:equal(tiles.path(40, 40, 300, 40, { radius = 17 }), nil)
end)

test("there is no path into a wall or a sealed room, nor round the outside of a map", function(t)
    local map = tiles.new({ columns = 9, rows = 5, size = 16, solid = { 1 } })
    tiles.fill(map, 4, 0, 1, 5, 1)
    t:equal(tiles.path(8, 40, 72, 40), nil)
    t:equal(tiles.path(8, 40, 130, 40), nil)
    t:equal(#tiles.path(8, 40, 200, 40) > 1, true)
    tiles.set(map, 4, 4, 0)
    t:equal(#tiles.path(8, 40, 130, 40) > 1, true)
end)

test("a path does not squeeze between tiles that meet at a corner", function(t)
    dungeon.build({ ".#", "#." })
    t:equal(tiles.path(8, 8, 24, 24), nil)
end)

test("still solids are obstacles, with a map or without, as soon as they come or go", function(t)
    local wall = umg.spawn({ x = 100, y = 0, solid = true, hitbox = { w = 20, h = 200 } })
    t:near(walk(t, 0, 0, tiles.path(0, 0, 200, 0, { radius = 5 })), 301, 6)
    t:step()
    t:equal(#tiles.path(0, 0, 200, 0) > 1, true)
    wall:delete()
    t:equal(#tiles.path(0, 0, 200, 0), 1)

    dungeon.rooms()
    local crate = umg.spawn({ x = 168, y = 56, solid = true, hitbox = { w = 14, h = 14 } })
    t:equal(walk(t, 40, 30, tiles.path(40, 30, 300, 30, { radius = 4 })) > 340, true)
    t:step()
    crate.y = 100
    t:equal(walk(t, 40, 30, tiles.path(40, 30, 300, 30, { radius = 4 })) < 270, true)
end)

test("isSolid and cellAt give a line between cells to the later one", function(t)
    local map = dungeon.build({ ".#." })
    t:equal({ tiles.isSolid(15.99, 8), tiles.isSolid(16, 0), tiles.isSolid(32, 8), tiles.isSolid(1e300, 8) }, { false, true, false, false })
    t:equal({ tiles.cellAt(map, 16, -1) }, { 1, -1 })
end)

test("bullets and blasts name the cells that they reach", function(t)
    local map = dungeon.build({ "....##", "....##", "....##" })
    local hits, blasted = t:record("tiles:hit"), t:record("tiles:blasted")
    local shot = umg.spawn({ x = 0, y = 24, vx = 600, vy = 0, projectile = {} })
    t:step(10)
    t:equal({ #hits, unpack(hits[1]) }, { 1, map, 4, 1, shot })
    combat.explode({ x = 60, y = 14, radius = 10, damage = 1 })
    t:equal({ #blasted, blasted[1].column, blasted[1].row, blasted[2].row }, { 2, 4, 0, 1 })
end)
