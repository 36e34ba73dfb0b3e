-- An add-on that joins a generated game part way, and takes the ids that its entities had.
local clouds = { umg.spawn({ cloud = true }), umg.spawn({ cloud = true }) }
umg.on("@tick", function() clouds[3] = true end)
