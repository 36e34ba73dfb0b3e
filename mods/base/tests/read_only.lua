components.define("pack", { size = { "number", default = 0 }, items = "number[]" })
umg.defineEvent("later")

test("nothing that is drawn can change the world", function(t)
    local ent = umg.spawn({ x = 0, y = 0, score = 1, pack = { items = { 2, 1 } }, health = 5, hitbox = { radius = 3 } })
    local scorers, timer, saved = umg.group("score"), umg.after(5, "later"), umg.serialize(ent)
    local attempt
    local handle = umg.on("@draw", function() attempt() end)
    t:step()
    for _, write in ipairs({
        function() ent.score = 2 end,
        function() rawset(ent, "score", 2) end,
        function() ent.pack.size = 2 end,
        function() table.sort(ent.pack.items) end,
        function() table.clear(ent) end,
        function() ent:removeComponent("score") end,
        function() ent:clone() end,
        function() server.entities.bullet() end,
        function() for _, member in ipairs(scorers) do member.score = member.score + 1 end end,
        function() for member in scorers do member:delete() end end,
        function() scorers:onAdded(print) end,
        function() handle:cancel() end,
        function() timer:cancel() end,
        function() assert(umg.deserialize(saved)) end,
        function() combat.damage(ent, 1) end,
        coroutine.wrap(function() ent.score = 3 end),
    }) do
        attempt = write
        t:expectError("read-only", function() t:draw() end)
    end
    t:equal({ ent.score, ent.health, ent.pack.size, ent.pack.items[1], #umg.group() }, { 1, 5, 0, 2, 1 })
end)

test("a 3D scene cannot be left open by a yield", function(t)
    umg.on("@draw", coroutine.wrap(function() umg.graphics.draw3d({ x = 0, y = 0, z = 0 }, coroutine.yield) end))
    t:expectError("yield", function() t:draw() end)
end)
