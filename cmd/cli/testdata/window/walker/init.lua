-- A green disc that steps right for each press, over a blue background.
local walker

umg.on("@createWorld", function()
    umg.graphics.setBackgroundColor(0, 0, 1)
    walker = umg.spawn({ x = 0, y = 0, circle = { radius = 20, color = "#0f0" }, input = {} })
end)

umg.on("@update", function()
    if umg.input.wasPressed("right") then
        walker.x = walker.x + 100
        umg.audio.play("beep")
    end
    if walker.input.shoot then
        walker.x, walker.y = umg.input.getMouseWorldPosition()
    end
end)

umg.on("drawHud", function(width, height)
    umg.graphics.rectangle("fill", width - 10, height - 10, 10, 10)
end)

umg.on("@keypressed", function(key)
    print("key " .. key)
    assert(key ~= "e", "a mistake")
end)
umg.on("@textinput", function(text) print("text " .. text) end)
umg.on("@wheelmoved", function(_, y) print("wheel " .. y) end)
umg.on("@resize", function(width, height) print("size " .. width .. "x" .. height) end)
umg.on("@quit", function() print("quit") end)
