local graphics = umg.graphics

local function nothing() end

test("a target is an image from when it is made until it is discarded", function(t)
    graphics.renderTo("chart", 30, 20, nothing)
    t:equal({ graphics.getImageSize("chart") }, { 30, 20 })
    graphics.discard("chart")
    t:expectError('no image "chart"', function()
        graphics.getImageSize("chart")
    end)
end)

test("a target has a pen of its own, which is put away afterward", function(t)
    local seen = {}
    local function note()
        table.insert(seen, { graphics.getBlendMode(), (graphics.transformPoint(0, 0)), (graphics.getScissor()) or "none" })
    end
    umg.on("drawHud", function()
        graphics.translate(5, 5)
        graphics.setBlendMode("multiply", "premultiplied")
        graphics.setScissor(7, 7, 9, 9)
        graphics.renderTo("chart", 8, 8, note)
        note()
    end)
    t:draw()
    t:equal(seen, { { "alpha", 0, "none" }, { "multiply", 5, 7 } })
end)

test("mistakes say how to mend them", function(t)
    local function refused(text, call, ...)
        local arguments = { ... }
        t:expectError(text, function()
            call(unpack(arguments))
        end)
    end
    refused("make each side from 1 to 4096", graphics.renderTo, "chart", 0, 8, nothing)
    refused("make each side from 1 to 4096", graphics.renderTo, "chart", 2 ^ 40, 8, nothing)
    refused("choose another name", graphics.renderTo, "normalHandgunBullet", 8, 8, nothing)
    refused("cannot be drawn on itself", graphics.renderTo, "chart", 8, 8, function()
        graphics.draw("chart")
    end)
    refused("each from 1 to 4096", graphics.setResolution, 320)
    refused("vignette must be from 0 to 1, not 2", graphics.setEffects, { vignette = 2 })
    refused('try "bloom"', graphics.setEffects, { blom = 1 })
    refused("numbered from 1 to 3", graphics.newMesh2d, { { 0, 0 }, { 1, 0 }, { 0, 1 } }, { indices = { 1, 2, 4 } })
    refused("vertices[2] must be two to eight", graphics.newMesh2d, { { 0, 0 }, { 1 }, { 0, 1 } })
    graphics.renderTo("first", 4096, 4096, nothing)
    refused("over 32 megapixels", graphics.renderTo, "second", 4096, 4096, nothing)
end)

test("the view has the resolution until that is lifted", function(t)
    graphics.setResolution(320, 180)
    t:equal({ graphics.toScreen(0, 0) }, { 160, 90 })
    graphics.setResolution()
    t:equal({ graphics.getDimensions() }, { 1280, 720 })
end)
