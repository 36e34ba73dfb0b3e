local dungeon = require("tests._dungeon")

local function chaser(x, y, target, hitbox, separation)
    return umg.spawn({ x = x, y = y, hitbox = hitbox, chase = { target = target, speed = 120 }, separation = separation })
end

local function crowd(count, target)
    local bodies = {}
    for i = 1, count do
        bodies[i] = chaser(30 + i % 8 * 14, 30 + math.floor(i / 8) * 14, target, { radius = 5 }, {})
    end
    return bodies
end

local function closest(bodies)
    local least = math.huge
    for i, a in ipairs(bodies) do
        for j = 1, i - 1 do
            least = math.min(least, dungeon.apart(a, bodies[j]))
        end
    end
    return least
end

test("in the open a chaser goes straight, stops on its target, and stands when that is gone", function(t)
    local target = umg.spawn({ x = 300, y = 400 })
    local body = chaser(0, 0, target)
    t:step()
    t:near(body.vx, 72)
    t:near(body.vy, 96)
    t:step(260)
    t:near(dungeon.apart(body, target), 0)
    target.x = 0
    t:step()
    target:delete()
    t:step()
    t:equal({ body.vx, body.vy }, { 0, 0 })
end)

test("chasers of any size and shape find a door that they fit", function(t)
    dungeon.rooms()
    local target = umg.spawn({ x = 300, y = 40 })
    local bodies = {}
    for i, hitbox in ipairs({ { radius = 3 }, { w = 16, h = 16 }, { radius = 8 }, { w = 24, h = 20 }, { radius = 16 } }) do
        bodies[i] = chaser(41, 77, target, hitbox)
    end
    t:step(230)
    for _, body in ipairs(bodies) do
        t:near(dungeon.apart(body, target), 0)
    end
end)

test("a chaser follows a target that moves and a door that shuts", function(t)
    local map = dungeon.rooms()
    local target = umg.spawn({ x = 300, y = 30, vx = 0, vy = 5 })
    local body = chaser(40, 30, target, { radius = 6 })
    t:step(50)
    tiles.set(map, 10, 3, 1)
    t:step(200)
    t:near(dungeon.apart(body, target), 0, 1)
end)

test("a chaser goes round still solids with no map, even to a solid target", function(t)
    for _, box in ipairs({ { 100, 0, 20, 200 }, { 50, -90, 100, 20 }, { 50, 90, 100, 20 } }) do
        umg.spawn({ x = box[1], y = box[2], solid = true, hitbox = { w = box[3], h = box[4] } })
    end
    local tower = umg.spawn({ x = 400, y = 0, solid = true, hitbox = { w = 60, h = 60 } })
    local body = chaser(60, 0, tower, { radius = 8 })
    t:step(400)
    t:equal(dungeon.apart(body, tower) < 52, true)
end)

test("a flow field that takes many ticks to fill leads from the far side of a large map", function(t)
    local map = tiles.new({ columns = 400, rows = 400, size = 4, solid = { 1 } })
    tiles.fill(map, 200, 0, 1, 390, 1)
    local target = umg.spawn({ x = 900, y = 1000, vx = 0, vy = 30 })
    local body = chaser(700, 900, target, { radius = 2 })
    body.chase.speed = 480
    t:step(180)
    t:near(dungeon.apart(body, target), 0, 1)
end)

test("separation parts a heap, and leaves velocities and other bodies alone", function(t)
    local bodies = {}
    for i = 1, 30 do
        bodies[i] = umg.spawn({ x = 0, y = 0, hitbox = { radius = i == 1 and 30 or 5 }, separation = { strength = i == 1 and 0 or 1 } })
    end
    local bystander = umg.spawn({ x = 1, y = 1, vx = 0, vy = 0, hitbox = { radius = 5 } })
    t:step(120)
    t:equal(closest(bodies) > 9.5, true)
    t:equal(dungeon.apart(bodies[1], bodies[2]) > 34.5, true)
    t:equal({ bodies[1].x, bodies[2].vx, bystander.x }, { 0, 0, 1 })
end)

test("a crowd gets through a door, stays out of the walls, and does not pile up on its target", function(t)
    dungeon.rooms()
    local target = umg.spawn({ x = 260, y = 80 })
    local bodies = crowd(50, target)
    t:step(600)
    for _, body in ipairs(bodies) do
        t:equal(body.x > 176 and body.x <= 315.001 and body.y >= 20.999, true)
    end
    t:ok(closest(bodies) > 5) -- no centre is inside another body
end)
