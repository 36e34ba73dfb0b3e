-- Random changes, some made by callbacks and value functions, must leave groups,
-- their callbacks and projections in agreement after every flush.
local random = math.random
local NAMES = { "a", "b", "c", "d", "e", "rec", "num", "link" }

components.define("rec", { n = { "number", default = 1 }, list = "number[]", who = "entity?" })
components.define("num", "number")
components.define("link", "entity")
umg.defineEntityType("monkey:sharer", { a = 7, rec = {} })

local pool, mischief = {}, 0
local function anyone() return pool[random(#pool)] end

local function valueFor(name)
    if name == "rec" then return { list = { 1 }, who = anyone() } end
    if name == "num" then return random(3) end
    if name == "link" then return anyone() end
    return ({ 1, 2, true, false, "text", {}, anyone() })[random(7)]
end

local function keep(ent) pool[random(math.min(#pool + 1, 30))] = ent end

local ACTS = {
    function(ent, name) ent[name] = valueFor(name) end,
    function(ent, name) ent[name] = valueFor(name) end,
    function(ent, name) ent[name] = valueFor(name) end,
    function(ent, name) ent[name] = nil end,
    function(ent, name) ent:removeComponent(name) end,
    function(ent) if ent.rec then table.insert(ent.rec.list, 2) end end,
    function(ent) ent:delete() end,
    function(ent) keep(ent:shallowClone()) end,
    function(ent) keep(ent:clone()) end,
    function(_, name) keep(umg.spawn("monkey:sharer", { [name] = valueFor(name) })) end,
    function(_, name) keep(umg.spawn({ [name] = valueFor(name) })) end,
}

local function act(ent) ACTS[random(#ACTS)](ent or anyone(), NAMES[random(#NAMES)]) end

local function meddle(ent)
    if mischief > 0 then
        mischief = mischief - 1
        act(random(2) == 1 and ent)
    end
end

components.project("a", "b", 5)
components.project("b", "a", 6)
components.project("c", "b", 8, { priority = 1 })
components.project(umg.group("b", "d"), "rec")
components.project("rec", "num", function(ent)
    meddle(ent)
    return 9
end)
components.project("num", "out", function(ent)
    meddle(ent)
    return "granted"
end)

local watched = {}
for _, group in ipairs({ umg.group(), umg.group("a"), umg.group("b", "rec"), umg.group("out") }) do
    local members = {}
    watched[#watched + 1] = { group = group, members = members }
    group:onAdded(function(ent)
        assert(not members[ent], "added twice")
        members[ent] = true
        meddle(ent)
    end)
    group:onRemoved(function(ent)
        assert(members[ent], "removed without being added")
        members[ent] = nil
        meddle(ent)
    end)
end

local function checkGroups()
    for _, watch in ipairs(watched) do
        local count = 0
        for ent in pairs(watch.members) do
            count = count + 1
            assert(watch.group:has(ent))
        end
        aid.equal(#watch.group, count)
    end
end

local function checkProjections()
    for ent in umg.group() do
        aid.equal(ent.out, ent.num and "granted")
        aid.equal(#components.why(ent, "out"), ent.num and 1 or 0)
        assert(ent.num or not ent.rec)
        assert(ent.b ~= nil or not ent.c)
        assert(ent.a ~= 6 or ent.b ~= 5, "a cycle keeps itself alive")
        assert(ent.b ~= 5 or not ent.c, "the lower priority won")
    end
end

keep(umg.spawn({}))
for order = 1, 10 do
    umg.on("@tick", order, function()
        checkGroups()
        checkProjections()
        mischief = 6
        for _ = 1, 6 do act() end
        for ent in umg.group() do
            if random(60) == 1 then ent:shallowDelete() end
        end
    end)
end
