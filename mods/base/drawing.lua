-- What can be drawn, and the order in which a frame is put together.
local camera = require("camera")
local graphics = umg.graphics

---A picture, centred on x and y and turned by rot.
components.define("image", "image")
---Lower is drawn first. Without it an entity is at 0.
components.define("drawDepth", "number")
---An effect that streams from the entity.
components.define("particles", "effect")
---A disc or a ring, centred on x and y.
components.define("circle", {
    radius = { "number", default = 8, min = 0 },
    color = { "color?", description = "Without it the entity's own color is used." },
    lineWidth = { "number?", min = 0, description = "Makes it a ring." },
})

for _, source in ipairs({ "image", "circle", "particles", "text" }) do
    components.project(source, "drawable")
end

---Draw beneath the entities, in the world's coordinates.
umg.defineEvent("drawGround", {})
---Draw over an entity's image, in depth order, at ent.x and ent.y. Filter it with `with`.
umg.defineEvent("drawEntity", { "ent: entity" })
---Draw over the entities, in the world's coordinates. Their x, y and rot read as they are shown, between two ticks.
umg.defineEvent("drawEffects", {})
---Draw over everything, in the view's coordinates.
umg.defineEvent("drawHud", { "width: number", "height: number" })

local drawables = umg.group("drawable", "x", "y")

umg.on("@draw", function()
    graphics.translate(camera.getShake())
    graphics.applyCamera()
    umg.call("drawGround")
    graphics.drawGroup(drawables, "drawEntity")
    graphics.callBetweenTicks("drawEffects")
end)

umg.on("@draw", 100, function()
    graphics.beginHud()
    umg.call("drawHud", graphics.getDimensions())
end)

-- An entity's color and opacity are already set when drawEntity is called.

umg.on("drawEntity", { with = { "particles" }, order = -20 }, function(ent)
    graphics.setColor(1, 1, 1, ent.opacity)
    graphics.stream(ent.id, ent.x, ent.y, ent.particles)
end)

graphics.drawCirclesOn("drawEntity", -10)
