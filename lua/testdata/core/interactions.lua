-- Where projection, deletion, clones, callbacks and coroutines meet.
local equal, fails, test = aid.equal, aid.fails, aid.test

components.define("leader", "entity")
components.project("rank", "title", function(ent) return "rank " .. ent.rank end)
components.project(umg.group("leader", "horn"), "herald", function(ent) return ent.leader.id end)
components.project("coat", "colour", function(ent) return ent.coat end)
components.project(umg.group("flint", "steel"), "spark")
components.project("nest", "egg", function(ent) return umg.spawn({ laidBy = ent.id }) end)
components.project("idle", "nap", function() coroutine.yield() end) --! yield
umg.defineEntityType("interactions:private", { rank = 1 })

local animal = { legs = 4, sound = "none", init = function(ent) ent.born = true end }
animal.__index = animal
local dog = umg.defineEntityType("interactions:dog", setmetatable({ sound = "woof" }, animal))

test(function() -- a definition may inherit
    local ent = dog()
    equal({ ent.legs, ent.sound, ent.born, dog.legs, ent.__index }, { 4, "woof", true, 4 })
end)

test(function(wait) -- a shared source that shows again is projected again
    local ent = umg.spawn("interactions:private")
    ent.rank = 5
    equal(ent.title, "rank 5")
    ent.rank = nil
    wait()
    equal(ent.title, "rank 1")
end)

test(function(wait) -- a rule that must wait holds up no other
    local leader = umg.spawn({})
    local ent = umg.spawn({ leader = leader })
    leader:delete()
    wait()
    ent.horn, ent.coat = true, "red"
    ent.rank = 2
    equal({ ent.herald, ent.colour, ent.title }, { nil, "red", "rank 2" })
    ent.leader = ent
    equal(ent.herald, ent.id)
end)

test(function(wait) -- a source that reads nil grants nothing new
    local ent = umg.spawn({ flint = true })
    wait()
    ent.flint = nil
    ent.steel = true
    equal(ent.spark, nil)
    ent.flint = true
    equal(ent.spark, true)
    wait()
    assert(umg.group("spark"):has(ent))
end)

test(function(wait) -- value functions that spawn, or try to yield
    local ent = umg.spawn({ nest = true, idle = true })
    equal({ ent.egg.laidBy, ent.nap }, { ent.id })
    local twin = ent:clone()
    assert(twin.egg ~= ent.egg)
    ent:delete()
    wait()
    assert(not umg.exists(ent.egg) and umg.exists(twin.egg))
    twin.nest = nil
    wait()
    equal(twin.egg, nil)
end)

test(function(wait) -- a declaration is too late once a deleted entity or a rule holds the name
    local ent = umg.spawn({ relic = 1 })
    ent:delete()
    wait()
    fails("declare it before its first use", function() components.define("relic", { age = "number?" }) end)
    equal(ent:clone().relic, 1)
    components.project("sun", "light")
    fails("granted by the projection at interactions.lua", function() components.define("light", "number") end)
    components.define("light", "boolean")
end)

test(function(wait) -- callbacks that are added or cancelled in a flush
    local group, heard = umg.group("guest"), {}
    local second
    group:onAdded(function(ent)
        heard[#heard + 1] = "first " .. ent.guest
        second:cancel()
        second = group:onAdded(function(late) heard[#heard + 1] = "new " .. late.guest end)
    end)
    second = group:onAdded(function() error("cancelled") end)
    umg.spawn({ guest = 1 })
    umg.spawn({ guest = 2 })
    wait()
    equal(heard, { "first 1", "first 2" })
end)

test(function() -- handlers that are added and cancelled in dispatches within dispatches
    umg.defineEvent("knock")
    local heard, last = {}, nil
    umg.on("knock", function(depth)
        umg.on("knock", -1, function(at) heard[#heard + 1] = depth .. " at " .. at end)
        if depth == 1 then umg.call("knock", 2) else last:cancel() end
    end)
    last = umg.on("knock", function() error("cancelled") end)
    umg.on("knock", function(at) heard[#heard + 1] = "end " .. at end)
    umg.call("knock", 1)
    equal(heard, { "1 at 2", "end 2", "end 1" })
end)

test(function() -- libraries probe values for fields
    local group = umg.group("x")
    assert(group.id == nil and group.hash == nil and group.__index == nil)
    fails('try "onAdded"', function() group:onAded(print) end)
end)

test(function() -- lists that multiply
    components.define("cube", "number[][][]")
    local function repeated(value)
        local list = {}
        for i = 1, 200 do list[i] = value end
        return list
    end
    fails("more than 1000000 elements", function() umg.spawn({ cube = repeated(repeated(repeated(0))) }) end)
end)
