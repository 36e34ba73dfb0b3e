-- Draws the menus' strokes, over the HUD.
local menus = require("shared.menus")
local picture = require("shared.picture")
local graphics = umg.graphics

-- Nine parts: the corners keep their size, and the rest stretches.
local function drawSliced(image, border, box)
    local width, height = graphics.getImageSize(image)
    local lefts, tops = { 0, border, width - border, width }, { 0, border, height - border, height }
    local xs, ys = { 0, border, box.w - border, box.w }, { 0, border, box.h - border, box.h }
    graphics.setColor(1, 1, 1)
    for row = 1, 3 do
        for column = 1, 3 do
            local w, h = lefts[column + 1] - lefts[column], tops[row + 1] - tops[row]
            local x, y = box.x + (xs[column] + xs[column + 1]) / 2, box.y + (ys[row] + ys[row + 1]) / 2
            if w > 0 and h > 0 then
                local scaleX, scaleY = (xs[column + 1] - xs[column]) / w, (ys[row + 1] - ys[row]) / h
                graphics.drawPart(image, lefts[column], tops[row], w, h, x, y, 0, scaleX, scaleY)
            end
        end
    end
end

local STROKES = {}

function STROKES.box(box)
    if type(box.fill) == "table" and box.fill.image then
        drawSliced(box.fill.image, box.fill.border or 0, box)
    elseif box.w > 0 then
        graphics.setColor(box.fill)
        graphics.rectangle("fill", box.x, box.y, box.w, box.h, box.radius)
    end
end

function STROKES.outline(box)
    graphics.setColor(box.color)
    graphics.setLineWidth(box.width)
    graphics.rectangle("line", box.x, box.y, box.w, box.h, box.radius)
end

function STROKES.text(text)
    graphics.setColor(text.color)
    graphics.print(text.text, text.x, text.y, text.style)
end

function STROKES.image(image)
    graphics.setColor(image.color)
    picture.draw(image.image, image.frame, image.x, image.y, image.scale)
end

function STROKES.clip(box)
    local left, top = graphics.transformPoint(box.x, box.y)
    local right, bottom = graphics.transformPoint(box.x + box.w, box.y + box.h)
    graphics.push()
    graphics.intersectScissor(left, top, math.max(right - left, 0), math.max(bottom - top, 0))
end

function STROKES.unclip()
    graphics.pop()
end

local function drawMenu(menu, width, height)
    if menu.dim then
        local area = menu.options.area or { 0, 0, 1, 1 }
        graphics.setColor(menu.dim)
        graphics.rectangle("fill", area[1] * width, area[2] * height, area[3] * width, area[4] * height)
    end
    local x, y, scale = menus.placement(menu, width, height)
    graphics.push()
    graphics.translate(x, y)
    graphics.scale(scale)
    for _, stroke in ipairs(menu.strokes) do
        STROKES[stroke.kind](stroke)
    end
    graphics.pop()
end

umg.on("drawHud", 1000, function(width, height)
    for _, menu in ipairs(menus.all()) do
        if not menu.options.localOnly or umg.isLocalPlayer(menu.options.player) then
            drawMenu(menu, width, height)
        end
    end
end)
