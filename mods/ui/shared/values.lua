-- Checks of single fields, for check.lua. Each says what is wrong with a value, if anything.
-- They ask the engine now, so that a mistake is reported at the modder's line and not when it is painted.
local graphics = umg.graphics

local values = {}

---Returns an engine function's objection to its arguments, less the place and the names that it starts with.
function values.objection(call, ...)
    local ok, problem = pcall(call, ...)
    return not ok and (tostring(problem):gsub("^.-:%d+: ", ""):gsub("^[%w.]+: ", ""):gsub("^style%.font: ", "")) or nil
end

function values.color(color)
    return values.objection(graphics.parseColor, color)
end

function values.font(font)
    return values.objection(graphics.measure, "", { font = font })
end

function values.sound(sound)
    return values.objection(umg.audio.play, sound, { volume = 0 })
end

function values.size(size)
    return size <= 0 and ("give a number above 0, not %s"):format(size) or nil
end

function values.length(length)
    return length < 0 and ("give a number of at least 0, not %s"):format(length) or nil
end

local function slicedFault(image, border)
    local fault = values.objection(graphics.getImageSize, image)
    if fault then
        return fault
    end
    local most = math.floor(math.min(graphics.getImageSize(image)) / 2)
    if type(border) ~= "number" or border % 1 ~= 0 or border < 0 or border > most then
        return ("the border of %q must be a whole number from 0 to %d, not %s"):format(image, most, tostring(border))
    end
end

function values.background(fill)
    if type(fill) == "table" and fill.image then
        return slicedFault(fill.image, fill.border or 0)
    end
    local fault = values.color(fill)
    if fault and type(fill) == "string" and not values.objection(graphics.getImageSize, fill) then
        return ("%q is an image; write { image = %q, border = 8 }"):format(fill, fill)
    end
    return fault
end

return values
