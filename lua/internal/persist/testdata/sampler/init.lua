local Class = {}
umg.register(Class, "C")
components.define("r", { n = { "number", default = 1 }, l = { "list", of = "number", default = {} }, e = "entity?" })
umg.defineEntityType("t", { r = {}, f = function() end })
umg.defineEvent("sampler:sample")
umg.defineEvent("sampler:try")

umg.on("sampler:try", function(text) umg.storage.values = { umg.deserialize(text) } end)

umg.on("@tick", function()
    local ent, cycle = umg.spawn("t", { r = { l = { 1 } } }), setmetatable({ 1, "a", k = true }, Class)
    cycle[cycle], ent.r.e, ent.held = cycle, ent, { umg.spawn({}) }
    umg.call("sampler:sample", umg.serialize(cycle, nil, 0.5))
    umg.call("sampler:sample", umg.serialize(ent, ent.f, umg.group("r"), server.entities.t))
    umg.call("sampler:sample", umg.serializeVolatile({ [ent] = ent.r }, love.math.newRandomGenerator(1), love.math.newTransform()))
end)
