-- An add-on for any game, which tells the browser's test what the game has seen.
umg.on("@createWorld", function() print("created") end)
umg.on("@loadWorld", function() print("loaded with " .. umg.storage.presses .. " presses") end)
umg.on("@keypressed", function(key)
    umg.storage.presses = (umg.storage.presses or 0) + 1
    print("key " .. key)
end)
