-- All that the two painters must agree on, in one picture.
local g = umg.graphics
local modes = { "alpha", "add", "subtract", "multiply", "lighten", "darken", "screen", "replace", "erase" }

g.setBackgroundColor("tan")
g.setResolution(400, 225)
g.setEffects({ bloom = 1, saturation = 1.4, vignette = true, aberration = true, scanlines = true, flash = { 0, 0, 1, 0.1 } })

g.renderTo("grid", 256, 256, function()
    for x = 0, 255, 17 do
        g.rectangle("fill", x, 0, 1, 256)
    end
end)
local fan = g.newMesh2d({ { 0, 0 }, { 60, 0, 0.2, 0, 1, 0, 0 }, { 60, 40, 0.2, 0.2, 0, 1, 0, 0.5 } }, { image = "grid" })

umg.on("@createWorld", function()
    lights.setAmbient("#404060")
    umg.spawn({ x = 0, y = 40, light = { radius = 180, color = "gold" } })
    umg.spawn({ x = 150, y = 90, rot = 3.5, light = { radius = 250, color = "aqua", cone = 1 } })
    umg.spawn({ x = -50, y = 50, solid = true, hitbox = { w = 20, h = 30 } })
    umg.spawn({ x = 60, y = 60, solid = true, hitbox = { radius = 12 } })
end)

-- Ticks and frames paint one target by turns, so its pixels cross between the processor and the card.
umg.on("@tick", function()
    local column = math.floor(umg.getWorldTime() * 60)
    g.renderTo("shared", 80, 20, function() g.rectangle("fill", 4 * column, 0, 2, 10) end)
end)

local painted = false
umg.on("drawHud", function()
    if not painted then
        painted = true
        g.renderTo("shared", 80, 20, function()
            g.setColor("lime")
            g.rectangle("fill", 0, 10, 80, 10)
        end)
    end
    local function swatches()
        for i, mode in ipairs(modes) do
            g.push()
            g.setScissor(44 * i - 42, 2, 40, 36)
            g.clear(0.2, 0.5, 0.8, 0.7)
            g.setBlendMode(mode)
            g.setColor(0.9, 0.4, 0.2, 0.6)
            g.circle("fill", 44 * i - 16, 24, 19)
            g.pop()
        end
    end
    swatches()
    g.renderTo("swatches", 400, 40, swatches)
    g.draw("swatches", 200, 62)
    g.draw("shared", 50, 100)
    g.draw("grid", 30, 150, 0, 0.125, 0.25)
    g.drawMesh(fan, 70, 170, -0.2)
    g.setFilter("linear")
    g.draw("normalHandgunBullet", 340, 120, 0.4, 5)
end)
