local equal, test = aid.equal, aid.test

test(function()
    local set, ent = objects.Set(), entities.goblin(4)
    set:add("a")
    set.self = set
    local copy, number, twin = umg.deserialize(umg.serialize(set, 2, ent))
    assert(copy.self == copy and getmetatable(copy) == getmetatable(set) and copy[1] == "a" and number == 2)
    assert(twin ~= ent and twin:type() == "game:goblin" and twin.x == 4)
    assert(umg.deserializeVolatile(umg.serializeVolatile(ent)) == ent)
    local nothing, message = umg.deserialize("junk")
    equal({ nothing, type(message) }, { nil, "string" })

    local files = server.getSaveFilesystem()
    assert(files:read("notes") == nil and not files:exists("notes"))
    files:write("notes", "text")
    assert(files:read("notes") == "text" and files:exists("notes"))
end)
