local function named(map)
    local objects = {}
    for _, object in ipairs(tiles.objects(map)) do
        objects[object.name] = object
    end
    return objects
end

-- exported.tmj is what Tiled 1.8 makes of all.tmx.
for _, file in ipairs({ "all", "maps/exported.tmj" }) do
    test(file .. ": cells are read by layer, without their flips", function(t)
        local map = tiles.load(file)
        t:equal({ tiles.size(map) }, { 20, 12, 16, 16 })
        t:equal({ tiles.get(map, 0, 0), tiles.get(map, 8, 1), tiles.get(map, 4, 8, "trees") }, { 2, 5, 12 })
        t:equal(tiles.properties(map), { title = "Café & crypt", story = "one\ntwo" })
    end)

    test(file .. ": solids come from properties, shapes, layers and objects", function(t)
        local map = tiles.load(file, { x = 1000, y = -500 })
        local function wall(x, y, dx, dy)
            local hit = combat.raycast(1000 + x, y - 500, 1000 + x + dx, y + dy - 500)
            t:equal(hit.entity, map)
            return { math.round(hit.x - 1000), math.round(hit.y + 500) }
        end
        t:equal(wall(100, 136, -200, 0), { 16, 136 })
        t:equal(wall(20, 90, 0, -60), { 20, 52 })
        t:equal(wall(52, 40, 0, 60), { 52, 60 }) -- the same shape, upside down
        t:equal(wall(170, 90, 60, 0), { 196, 90 }) -- a hidden layer, in a group with an offset
        t:equal(wall(250, 44, 50, 0), { 272, 44 })
    end)

    test(file .. ": objects give their centres in the world", function(t)
        local objects = named(tiles.load(file, { x = 100 }))
        local function box(o) return { o.class, o.shape, o.x, o.y, o.w, o.h } end
        t:equal(box(objects.Ann), { "slime", "rectangle", 268, 36, 16, 8 })
        t:equal(box(objects.Boss), { "slime", "tile", 340, 48, 32, 32 })
        t:equal(box(objects.sign), { "", "tile", 312, 136, 32, 24 })
        t:equal(box(objects.start), { "marker", "point", 200, 90, 0, 0 })
        t:equal(box(objects.route), { "", "polyline", 164, 160, 64, 16 })
        t:equal(objects.route.points[2], { x = 164, y = 152 })
        t:equal(objects.notice.text, "Keep out")
        t:equal(objects.Ann.properties, { color = "#ff000080", friend = 3, health = "12", speed = 1.5 })
        t:equal(objects.start.properties, {})
    end)

    test(file .. ": objects whose class names a type are spawned", function(t)
        local map = tiles.load(file)
        local objects = named(map)
        local ann, boss = objects.Ann.entity, objects.Boss.entity
        t:flush()
        t:equal(#umg.group("mood"), 3)
        t:equal({ ann.x, ann.y, ann.health, ann.speed, ann.mood }, { 168, 36, 12, 1.5, "none" })
        t:equal({ boss.health, boss.mood, boss.portrait }, { 50, "cross", "assets/art/tree.png" })
        t:ok(ann.friend == boss and boss.drawable and not ann.drawable and not objects.start.entity)
        t:step(2)
        ann:delete()
        t:step(2)
        t:equal(named(map).Ann.entity, nil)
    end)
end

test("an infinite map keeps Tiled's coordinates", function(t)
    local map = tiles.load("infinite")
    t:equal({ tiles.get(map, -2, -1), tiles.get(map, 17, 0), tiles.get(map, 0, 0) }, { 2, 2, 0 })
    t:equal(combat.raycast(0, -8, -100, -8).x, -16)
    tiles.set(map, -1, -1, 2)
    t:equal(combat.raycast(8, -8, -100, -8).x, 0)
    t:expectError("columns go from -2 to 17", function() tiles.set(map, -3, 0, 1) end)
end)

test("the members of a class are laid over the type's record", function(t)
    local slime = tiles.objects(tiles.load("infinite"))[1].entity
    t:equal({ slime.x, slime.y, slime.hitbox.radius, slime.hitbox.w }, { -20, -30, 4, 9 })
    t:equal(slime.loot, { gold = 3 })
end)

test("an unknown map or tileset gives the nearest name", function(t)
    t:expectError('no map "infinit"; try "infinite"', function() tiles.load("infinit") end)
    t:expectError('try "sheet"', function() tiles.new({ columns = 1, rows = 1, size = 8, tileset = "shet" }) end)
end)
