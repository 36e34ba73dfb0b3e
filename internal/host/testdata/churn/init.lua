-- Changes the world at random, in ways that depend on ids, group order and the order of pairs.
local state, everything = umg.storage, umg.group()
state.seen, state.timers = {}, {}
components.define("pack", { weight = { "number", default = 1 }, items = { "list", of = "any", default = {} }, friend = "entity?" })
components.project("a", "c", 2)
components.project(umg.group("b", "pack"), "c", function(ent) return { ent.id } end, { priority = 1 })
components.project("c", "d")
umg.defineEntityType("mule", { pack = {}, a = 1 })
umg.defineEvent("churn:later")
umg.on("churn:later", function(ent, value) ent.b = value end)
umg.group("d"):onAdded(function(ent) ent.joined = math.random() end)
umg.group("b"):onRemoved(function(ent) state.left = ent end)

local names = { "a", "b", "c", "d", "e" }
local function pick(list) return list[math.random(math.max(#list, 1))] end
local function anyValue() return pick({ math.random(3), true, false, "text", { pick(everything) }, pick(everything) }) end

local actions = {
    function() umg.spawn({ [pick(names)] = anyValue() }) end,
    function() umg.spawn("mule") end,
    function(ent) ent:shallowDelete() end,
    function(ent) ent[pick(names)] = anyValue() end,
    function(ent) ent[pick(names)] = nil end,
    function(ent) ent.pack = { friend = pick(everything), items = { anyValue() } } end,
    function(ent) state.items = ent.pack and ent.pack.items end,
    function(ent) state.timers[math.random(4)] = umg.after(math.random(), "churn:later", ent, anyValue()) end,
    function() (state.timers[math.random(4)] or { cancel = type }):cancel() end,
    function(ent) state.seen[pick({ ent, math.random(8), "k" .. math.random(8) })] = pick({ 1, 2 }) end,
    function() state.seen[next(state.seen) or 1] = nil end,
}

umg.on("@createWorld", function()
    for i = 1, umg.settings.entities do
        umg.spawn("mule", { x = i, y = -i, name = "mule " .. i % 100, notes = i % 4 == 0 and { i, owner = "nobody" } or nil })
    end
end)

umg.on("@tick", function()
    for _ = 1, 20 do pick(actions)(pick(everything) or umg.spawn({})) end
end)
