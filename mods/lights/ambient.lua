-- The light that is everywhere, and the place of lighting in a frame.
local graphics = umg.graphics

---Draw over the lit world, in its coordinates. What is drawn here is as bright in the dark.
umg.defineEvent("drawGlow", {})

local ambient = { 0.2, 0.2, 0.26, 1 }

---Sets the light where no other reaches. It starts as a dim blue grey, and white switches lighting off.
---@param color string|number[]
function lights.setAmbient(color)
    local read, red, green, blue, alpha = pcall(graphics.parseColor, color)
    if not read then
        error('lights.setAmbient: give one colour, such as "#202030" or { 0.1, 0.1, 0.2 }', 2)
    end
    ambient = { red, green, blue, alpha }
end

---Returns the ambient light.
---@return number[] color Red, green, blue and alpha.
function lights.getAmbient()
    return { unpack(ambient) }
end

-- Between the world, at 0, and the HUD, at 100.
umg.on("@draw", 50, function()
    graphics.translate(base.camera.getShake())
    graphics.applyCamera()
    graphics.setColor(ambient)
    lights.draw()
    graphics.setColor("white")
    graphics.callBetweenTicks("drawGlow")
end)
