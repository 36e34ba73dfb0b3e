-- What can be drawn, and the order in which a frame is put together.
local camera = require("camera")
local graphics = umg.graphics

components.define("image", "image")
components.define("drawDepth", "number")
components.define("particles", "effect")
components.define("circle", {
    radius = { "number", default = 8, min = 0 },
    color = { "color?", description = "Without it the entity's own color is used." },
    lineWidth = { "number?", min = 0, description = "Makes it a ring." },
})

for _, source in ipairs({ "image", "circle", "particles", "text" }) do
    components.project(source, "drawable")
end

umg.defineEvent("drawGround", {})
umg.defineEvent("drawEntity", { "ent: entity" })
umg.defineEvent("drawEffects", {})
umg.defineEvent("drawHud", { "width: number", "height: number" })

local drawables = umg.group("drawable", "x", "y")

umg.on("@draw", function()
    graphics.translate(camera.getShake())
    graphics.applyCamera()
    umg.call("drawGround")
    graphics.drawGroup(drawables, "drawEntity")
    umg.call("drawEffects")
end)

umg.on("@draw", 100, function()
    umg.call("drawHud", graphics.getDimensions())
end)

-- An entity's color and opacity are already set when drawEntity is called.

umg.on("drawEntity", { with = { "particles" }, order = -20 }, function(ent)
    graphics.setColor(1, 1, 1, ent.opacity)
    graphics.stream(ent.id, ent.x, ent.y, ent.particles)
end)

umg.on("drawEntity", { with = { "circle" }, order = -10 }, function(ent)
    local circle = ent.circle
    local color, lineWidth = circle.color, circle.lineWidth
    if color then
        graphics.setColor(color, ent.opacity)
    end
    if lineWidth then
        graphics.setLineWidth(lineWidth)
    end
    graphics.circle(lineWidth and "line" or "fill", ent.x, ent.y, circle.radius * (ent.scale or 1))
end)
