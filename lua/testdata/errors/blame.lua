-- The callback that keeps a flush going is switched off, and the others are not.
local weeds, tagged = umg.group("weed"), 0
weeds:onAdded(function(ent) ent.tagged, tagged = true, tagged + 1 end)
weeds:onAdded(function(ent) --! never settles
    ent:delete()
    umg.spawn({ weed = true })
end)
weeds:onAdded(function(ent) ent.watered = true end)
umg.on("@createWorld", function() umg.spawn({ weed = true }) end)
aid.test(function(wait)
    local ent = umg.spawn({ weed = true })
    wait()
    assert(ent.tagged and ent.watered and tagged > 1000)
end)

components.project("cell", "split", function() umg.spawn({ cell = true }) end) --! sets itself off without end
umg.on("@createWorld", function() umg.spawn({ cell = true }) end)

aid.fails("more than 2000 group callbacks", function() for _ = 1, 2001 do umg.group("unused"):onAdded(print) end end)
