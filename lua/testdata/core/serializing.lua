local equal, fails, test = aid.equal, aid.fails, aid.test

components.define("leash", { holder = "entity?", length = { "number", default = 1 }, knots = { "list", of = "number", default = {} } })
components.project("tame", "friendly")
umg.defineEntityType("dog", { leash = {}, bark = function() return "woof" end, init = function(dog) dog.inits = (dog.inits or 0) + 1 end })
local Class = {}
umg.register(Class, "serializing:Class")
umg.register(Class, "serializing:Class")

test(function()
    equal({ select("#", umg.deserialize(umg.serialize(nil, false, nil))) }, { 3 })
    local shared = { "\0\255" }
    local a, b = umg.deserialize(umg.serialize({ shared, [shared] = 1 }, setmetatable({ shared }, Class)))
    assert(a[1] == b[1] and a[a[1]] == 1 and a[1][1] == "\0\255" and getmetatable(b) == Class)
    local rng = love.math.newRandomGenerator(3)
    local twin, group, kind = umg.deserialize(umg.serialize(rng, umg.group("tame"), server.entities.dog))
    assert(twin ~= rng and twin:random() == rng:random() and group == umg.group("tame") and kind == server.entities.dog)
end)

-- What an entity holds is copied, and a declared field stays a reference.
test(function()
    local owner, flea = umg.spawn({}), umg.spawn({ size = 1 })
    local dog = umg.spawn("dog", { tame = true, fleas = { flea }, leash = { holder = owner, knots = { 4 } } })
    flea.host = dog
    local copy = umg.deserialize(umg.serialize(dog))
    assert(copy ~= dog and copy:bark() == "woof" and copy.inits == 1 and copy.leash.knots[1] == 4 and copy.leash.holder == owner)
    assert(copy.fleas[1] ~= flea and copy.fleas[1].host == copy and #components.why(copy, "friendly") == 1)
    local second, secondOwner = umg.deserialize(umg.serialize(dog, owner))
    assert(secondOwner ~= owner and second.leash.holder == secondOwner)
    dog.leash = nil
    assert(umg.deserialize(umg.serialize(dog)).leash == nil)
    equal(umg.deserialize(umg.serialize(copy.leash.knots)), { 4 })
end)

test(function()
    fails("arguments[2].act is a function", function() umg.serialize(1, { act = function() end }) end)
    fails("over the limit of 4 MB", function() umg.serialize(("x"):rep(5e6)) end)
    fails('"serializing:Class" is already used by mod serializing', function() umg.register({}, "serializing:Class") end)
    fails("register only tables, metatables and functions", function() umg.register(1, "one") end)
    local files = server.getSaveFilesystem()
    fails("16 MB in all", function() for i = 1, 20 do files:write("big" .. i, ("x"):rep(1e6)) end end)
    files:remove("big1")
    assert(files:write("big17", "x") and not files:exists("big1"))
end)

-- Every part of a string is refused, and spawns nothing that lasts.
local marked, gone, goneText = umg.group("marked"), nil, nil
umg.on("@createWorld", function()
    gone = umg.spawn({ marked = true })
    local text = umg.serialize(gone, setmetatable({}, Class))
    for length = 0, #text - 1 do
        local value, message = umg.deserialize(text:sub(1, length))
        assert(value == nil and message:find("not made by umg.serialize"))
    end
    local _, message = umg.deserialize((text:gsub("Class", "Glass")))
    assert(message:find("serializing:Glass, which these mods do not have"), message)
    goneText = umg.serializeVolatile({ gone, [gone] = 1, kept = 2 })
    gone:delete()
end)
umg.on("@quit", function()
    assert(#marked == 0)
    equal(umg.deserializeVolatile(goneText), { kept = 2 })
end)
