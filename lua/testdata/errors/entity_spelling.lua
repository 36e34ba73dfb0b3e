local ent = umg.spawn({ mana = 5 })
umg.on("@load", function() print(ent.manna + 1) end) --! (a nil value); try "mana"
umg.on("@load", function() ent:delet() end) --! (a nil value); try "delete"
