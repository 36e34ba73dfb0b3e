local function scene()
    local near = umg.spawn({ x = 50, y = 0, health = 1, hitbox = { w = 10, h = 10 } })
    local aside = umg.spawn({ x = 80, y = 12, health = 1, hitbox = { w = 10, h = 10 } })
    local wall = umg.spawn({ x = 120, y = 0, solid = true, hitbox = { w = 10, h = 100 } })
    umg.spawn({ x = 150, y = 0, health = 1, hitbox = { radius = 5 } })
    return near, aside, wall
end

local function listed(hits)
    local flat = {}
    for _, hit in ipairs(hits) do
        flat[#flat + 1] = hit.entity
        flat[#flat + 1] = math.floor(hit.distance + 0.5)
    end
    return flat
end

test("raycastAll lists hits in order, as far as the first solid", function(t)
    local near, aside, wall = scene()
    t:equal(listed(combat.raycastAll(0, 0, 200, 0)), { near, 45, wall, 115 })
    t:equal(listed(combat.raycastAll(0, 0, 200, 0, { width = 16 })), { near, 45, aside, 75, wall, 115 })
    t:equal(listed(combat.raycastAll(0, 0, 200, 0, { width = 16, limit = 2, except = near })), { aside, 75, wall, 115 })
    t:equal(combat.raycastAll(0, 0, -200, 0), {})
end)

test("a wide ray has square ends", function(t)
    local _, aside = scene()
    t:equal(combat.raycast(0, 0, 44, 0, { width = 40 }), nil)
    t:equal(combat.raycast(56, 0, 100, 0, { width = 40 }).entity, aside)
end)

test("only solids block sight", function(t)
    scene()
    t:equal({ combat.canSee(0, 0, 110, 0), combat.canSee(0, 0, 130, 0) }, { true, false })
end)
