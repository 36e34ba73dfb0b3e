test("the map's objects become creatures", function(t)
    t:equal(#umg.group("input"), 1)
    t:equal(#umg.group("separation"), 6)
    for _, object in ipairs(tiles.objects(umg.group("tilemap")[1])) do
        if object.class == "slime" then
            t:equal(object.entity.health, object.name == "king" and 12 or 2)
        end
    end
end)

test("a wall stops the hero", function(t)
    local hero = umg.group("input")[1]
    t:hold("up")
    t:wait(1)
    t:near(hero.y, 16 + hero.hitbox.radius, 0.1)
end)

test("a slime that sees the hero comes and bites", function(t)
    local hero = umg.group("input")[1]
    t:waitUntil(function() return hero.health < 10 end, 8)
end)
