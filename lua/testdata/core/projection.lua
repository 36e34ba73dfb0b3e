local equal, fails, test = aid.equal, aid.fails, aid.test

local computed = 0
components.project("eyes", "head")
components.project(umg.group("head", "ears"), "sensory")
components.project("tag", "label", function(ent)
    computed = computed + 1
    return ent.tag.word .. (ent.suffix or "")
end)
components.project("fog", "alpha", 0.8)
components.project("ghost", "alpha", 0.5, { priority = 10 })
components.project("hen", "egg")
components.project("egg", "hen")
components.define("weight", "number")
umg.defineEntityType("projection:owl", { eyes = true, ears = true })

fails("weight must be a number, not true", function() components.project("rock", "weight") end)
fails('no field "priorty"', function() components.project("rock", "heavy", true, { priorty = 1 }) end)

test(function(wait) -- granting is immediate and transitive, and taking away waits
    local ent = umg.spawn({ ears = true })
    ent.eyes = true
    assert(ent.sensory and umg.spawn("projection:owl").sensory)
    ent.eyes = nil
    assert(ent.sensory)
    wait()
    assert(not ent.head and not ent.sensory)
end)

test(function(wait) -- value functions
    local ent = umg.spawn({ tag = { word = "a" }, suffix = "!" })
    equal(ent.label, "a!")
    wait()
    ent.tag.word = "b"
    equal({ ent.label, computed }, { "a!", 1 })
    ent.tag = { word = "c" }
    equal({ ent.label, computed }, { "c!", 2 })
    ent.label = "mine"
    ent.tag = { word = "d" }
    ent.tag = nil
    wait()
    equal(ent.label, "mine")
end)

test(function(wait) -- priority, whatever the order of arrival
    local a, b = umg.spawn({ fog = true }), umg.spawn({ ghost = true })
    a.ghost, b.fog = true, true
    equal({ a.alpha, b.alpha }, { 0.5, 0.5 })
    equal(components.why(a, "alpha"), {
        { source = "ghost", mod = "projection", file = "projection.lua", line = 11 },
        { source = "fog", mod = "projection", file = "projection.lua", line = 10 },
    })
    a.ghost = nil
    wait()
    equal(a.alpha, 0.8)
    equal(components.why(a, "unheardOf"), {})
end)

test(function(wait) -- a cycle does not keep itself alive, and a late rule reaches everyone
    local ent = umg.spawn({ hen = true, late = true })
    wait()
    assert(ent.egg)
    ent:removeComponent("hen")
    components.project("late", "reached")
    assert(ent.reached)
    wait()
    assert(not ent.egg and not ent.hen and umg.group("reached"):has(ent))
end)
