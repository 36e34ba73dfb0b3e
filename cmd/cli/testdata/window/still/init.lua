-- One of everything that can be drawn, and a world that depends on random numbers.
local graphics = umg.graphics

umg.on("@createWorld", function()
    graphics.setCamera(0, 0, 2)
    for i = 1, 20 do
        umg.spawn({ x = math.random(-300, 300), y = math.random(-150, 150), vx = 30, vy = 0, image = "normalHandgunBullet", scale = i / 4 })
    end
    umg.spawn({ x = 0, y = 0, circle = { radius = 30 }, color = "teal", nametag = {}, controller = "Ada" })
end)

umg.on("@tick", function() umg.storage.last = math.random() end)
umg.on("drawEntity", function() math.random() end)

umg.on("drawHud", function()
    graphics.print("The quick brown fox", 20, 20, { size = 40 })
    graphics.setBlendMode("add")
    graphics.setColor(1, 0, 0, 0.5)
    graphics.polygon("fill", 20, 20, 400, 30, 200, 60, 300, 300)
    graphics.setLineWidth(5)
    graphics.arc("line", 640, 360, 100, 0, 4)
end)
