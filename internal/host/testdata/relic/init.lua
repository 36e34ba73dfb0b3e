local state = umg.storage
local Class = {}
umg.register(Class, "relic:Class")
components.define("gem", { carats = { "number", default = 1, min = 0 }, cuts = { "list", of = "number", default = {} }, owner = "entity?" })
components.project("gem", "shiny")
components.project("name", "label", function(ent) return { read = function() return ent.name end } end)
umg.defineEntityType("urn", { gem = {}, open = function() return "dust" end })
umg.defineEvent("relic:chime")
umg.on("relic:chime", function(urn) urn.gem.carats = 100 end)

umg.on("@createWorld", function()
    local keeper, lost = umg.spawn({ name = "Ada", awake = false }), umg.spawn({ name = "Lost" })
    local urn = umg.spawn("urn", { gem = { cuts = { 5 }, owner = keeper }, age = 0 })
    umg.spawn("urn", { age = 1 })
    state.keeper, state.urn, state.lost, state.gem, state.cuts = keeper, urn, lost, urn.gem, urn.gem.cuts
    state.things = setmetatable({ umg.group("shiny"), server.entities.urn, urn.open, love.math.newTransform(2, 3), gone = true }, Class)
    state.things.gone = nil
    state.timer = umg.after(1, "relic:chime", urn)
    server.getSaveFilesystem():write("note", "kept")
    lost:delete()
end)

umg.on("@tick", function()
    state.urn.age, state.roll = state.urn.age + umg.settings.step, math.random(100)
end)

umg.on("@quit", function()
    local things = state.things
    assert(getmetatable(things) == Class and things[2] == state.urn:getEntityType() and state.gem.owner == state.keeper)
    print(state.urn.age, state.gem.carats, state.cuts[1], state.keeper.label.read(), state.lost.name, #things[1], things[3](),
        server.getSaveFilesystem():read("note"))
end)
