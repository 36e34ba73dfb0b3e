umg.defineEvent("ping")
umg.defineEvent("pong")
umg.on("ping", function() umg.call("pong") end)
umg.on("pong", function() umg.call("ping") end) --! without end (ping -> pong -> ping
umg.on("@load", function() umg.call("ping") end)

umg.group("weed"):onAdded(function(ent) --! never settles
    ent:delete()
    umg.spawn({ weed = true })
end)
umg.on("@createWorld", function() umg.spawn({ weed = true }) end)
