local function room()
    local map = tiles.new({ columns = 40, rows = 20, size = 10, solid = { 1, 2 } })
    tiles.fill(map, 20, 0, 1, 20, 1)
    return map
end

local function wallAt()
    local hit = combat.raycast(5, 55, 1000, 55)
    return hit and hit.x
end

test("cells count from 0, and are empty outside the map", function(t)
    local map = room()
    tiles.set(map, 0, 0, 7)
    tiles.set(map, 39, 19, 70000)
    t:equal({ tiles.get(map, 0, 0), tiles.get(map, 39, 19), tiles.get(map, 20, 17), tiles.get(map, 1, 0) }, { 7, 70000, 1, 0 })
    t:equal({ tiles.get(map, -1, 0), tiles.get(map, 40, 0), tiles.get(map, 0, 1e9) }, { 0, 0, 0 })
    t:equal({ tiles.size(map) }, { 40, 20, 10, 10 })
end)

test("fill leaves out what is outside the map", function(t)
    local map = room()
    tiles.fill(map, -5, -5, 7, 1000, 3)
    t:equal({ tiles.get(map, 1, 19), tiles.get(map, 2, 19), tiles.get(map, 1, 20) }, { 3, 0, 0 })
end)

test("a new name adds a layer, whose tiles are solid too", function(t)
    local map = room()
    t:equal(tiles.get(map, 5, 5, "doors"), 0)
    tiles.set(map, 5, 5, 2, "doors")
    t:equal({ tiles.get(map, 5, 5, "doors"), tiles.get(map, 5, 5), tiles.get(map, 20, 5, "main") }, { 2, 0, 1 })
    t:equal(wallAt(), 50)
end)

test("rays see an edit, a move and a deletion at once", function(t)
    local map = room()
    t:equal(combat.raycast(5, 55, 1000, 55).entity, map)
    t:equal(wallAt(), 200)
    tiles.set(map, 10, 5, 2)
    t:equal(wallAt(), 100)
    t:step()
    map.x = 30
    t:equal(wallAt(), 130)
    map.solid = false
    t:equal(wallAt(), nil)
    map.solid = true
    t:equal(wallAt(), 130)
    map:delete()
    t:equal(wallAt(), nil)
    t:step()
    t:equal(wallAt(), nil)
end)

test("a clone has cells of its own", function(t)
    local map = room()
    local copy = map:clone()
    tiles.set(copy, 10, 5, 1)
    t:equal({ tiles.get(map, 10, 5), tiles.get(copy, 20, 5) }, { 0, 1 })
    t:step()
    t:equal(combat.raycast(5, 55, 1000, 55).entity, copy)
end)

test("solid tiles stop bodies and bullets", function(t)
    local map = room()
    local body = umg.spawn({ x = 100, y = 20, vx = 600, vy = 60, hitbox = { radius = 4 } })
    umg.spawn({ x = 100, y = 160, vx = 6000, vy = 0, projectile = {} })
    local hits = t:record("projectileHitSolid")
    t:step(60)
    t:near(body.x, 196)
    t:near(body.y, 80)
    t:equal(#hits, 1)
    t:equal(hits[1][2], map)
end)
