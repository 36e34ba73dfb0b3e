-- What an image widget shows: an image or, given a frame, that frame of a sprite sheet.
local values = require("shared.values")
local graphics = umg.graphics

---@diagnostic disable: undefined-global -- `sprites` is an optional mod

local picture = {}

function picture.size(name, frame)
    if frame then
        return sprites.getSize(name, frame)
    end
    return graphics.getImageSize(name)
end

function picture.draw(name, frame, x, y, scale)
    if frame then
        sprites.draw(name, frame, x, y, 0, scale)
    else
        graphics.draw(name, x, y, 0, scale)
    end
end

---Says why it cannot be shown, if it cannot.
function picture.fault(name, frame)
    if name == "" then
        return 'name the image, as in ui.image({ "sword" })'
    elseif frame and not sprites then
        return 'a frame is part of a sprite sheet; add "sprites" to "uses" in umg_mod.json'
    end
    local fault = values.objection(picture.size, name, frame)
    if fault and not frame and sprites and pcall(picture.size, name, 1) then
        return ("%q is a sprite sheet; say which frame to show, as in frame = 1"):format(name)
    end
    return fault
end

return picture
