local equal, fails, test = aid.equal, aid.fails, aid.test

assert(umg.group("a", "b") == umg.group("b", "a", "a"))
fails("cannot be written to", function() umg.group("a")[1] = 1 end)
fails('no method "onAded"; try "onAdded"', function() umg.group("a"):onAded(print) end)

test(function(wait) -- membership waits for the flush, and the last operation wins
    local group, ent = umg.group("waiting"), umg.spawn({ waiting = 1 })
    assert(#group == 0 and not group:has(ent))
    wait()
    ent:removeComponent("waiting")
    assert(ent.waiting == 1 and group[1] == ent)
    ent.waiting = 2
    wait()
    ent.waiting = nil
    assert(ent.waiting == nil and group:has(ent))
    wait()
    assert(#group == 0 and group[1] == nil and not group:has(5))
end)

test(function(wait) -- a loop may spawn and delete freely
    local group, visits = umg.group("busy"), 0
    for i = 1, 10 do umg.spawn({ busy = i, odd = i % 2 == 1 or nil }) end
    wait()
    for ent in group do
        visits = visits + 1
        ent:delete()
        umg.spawn({ busy = 0, fresh = true })
        umg.spawn({ busy = 0 })
    end
    equal(visits, 10)
    wait()
    local pairsSeen = 0
    for _ in group do
        for _ in group do pairsSeen = pairsSeen + 1 end
    end
    equal(pairsSeen, 400)
end)

test(function(wait) -- callbacks
    local log, group = {}, umg.group("watched")
    local old = umg.spawn({ watched = "old" })
    wait()
    group:onAdded(function(ent) log[#log + 1] = "+" .. ent.watched .. tostring(group:has(ent)) end)
    local handle = group:onRemoved(function(ent) log[#log + 1] = "-" .. ent.watched .. tostring(group:has(ent)) end)
    local new = umg.spawn({ watched = "new" })
    umg.spawn({ watched = "stillborn" }):delete()
    old:delete()
    wait()
    handle:cancel()
    new:delete()
    wait()
    equal(log, { "+newtrue", "-oldfalse" })
end)

test(function(wait) -- a long chain of callbacks settles in one flush
    umg.group("link"):onAdded(function(ent)
        if ent.link < 5000 then umg.spawn({ link = ent.link + 1 }) end
    end)
    umg.spawn({ link = 1 })
    wait()
    equal(#umg.group("link"), 5000)
end)
