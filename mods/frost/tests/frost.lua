local function hit(t, enemyType)
    local enemy = umg.spawn(enemyType, { x = 120, y = 0, health = 1000 })
    t:waitUntil(function() return enemy.health < 1000 end, 1)
    t:wait(0.2)
    return enemy
end

test("shards slow an enemy until it thaws", function(t)
    local slime = hit(t, "arena:slime")
    t:equal(slime.speedScale, 0.45)
    t:equal(components.why(slime, "speedScale")[1].mod, "frost")
    for arm in umg.group("arm") do
        arm:delete()
    end
    t:wait(2.2)
    t:equal({ slime.chilled, slime.speedScale, slime.color }, {})
end)

test("the setting chooses how slow", { settings = { slow = 0.1 } }, function(t)
    t:equal(hit(t, "arena:slime").speedScale, 0.1)
end)

test("skeletons are patched to be immune", function(t)
    local skeleton = hit(t, "arena:skeleton")
    t:ok(skeleton.coldBlooded and not skeleton.chilled)
end)
