-- What the HUD and the menus have in common.
local graphics = umg.graphics

local style = { INK = "#f6f2ea", FAINT = "#b9bfcf", GOLD = "#ffe066", PANEL = "#14101cd8" }

---Draws bold text with a shadow, centred unless `align` says otherwise.
function style.label(text, x, y, size, color, align)
    local font = { size = size, font = "bold", align = align or "center" }
    graphics.setColor("#000000b0")
    graphics.print(text, x + 1, y + 2, font)
    graphics.setColor(color or style.INK)
    graphics.print(text, x, y, font)
end

function style.bar(x, y, width, height, share, color)
    graphics.setColor(style.PANEL)
    graphics.rectangle("fill", x - 3, y - 3, width + 6, height + 6, 5)
    graphics.setColor(color)
    graphics.rectangle("fill", x, y, width * math.clamp(share, 0, 1), height, 3)
end

---Draws an image as large as fits a square.
function style.icon(image, x, y, size)
    graphics.setColor(1, 1, 1)
    graphics.draw(image, x, y, 0, size / math.max(graphics.getImageSize(image)))
end

function style.clock(seconds)
    return ("%d:%02d"):format(math.floor(seconds / 60), math.floor(seconds % 60))
end

return style
