-- The crypt: its floor, walls and pillars.
local graphics = umg.graphics

local level = { HALF_WIDTH = 864, HALF_HEIGHT = 576 }

local FLOOR_TILE, WALL_TILE = 192, 48
local PILLARS = { { 288, 192 }, { 624, 384 }, { 624, 0 } }

components.project("wall", "drawable")
umg.defineEntityType("arena:wall", { wall = true, solid = true, drawDepth = 2 })
umg.defineEntityType("arena:pillar", { image = "pillar", solid = true, hitbox = { radius = 28 }, drawDepth = 2 })

local function addWall(x, y, w, h)
    umg.spawn("arena:wall", { x = x, y = y, hitbox = { w = w, h = h } })
end

umg.on("arena:runStarted", function()
    local w, h = level.HALF_WIDTH, level.HALF_HEIGHT
    for side = -1, 1, 2 do
        addWall(0, side * (h + WALL_TILE / 2), 2 * (w + WALL_TILE), WALL_TILE)
        addWall(side * (w + WALL_TILE / 2), 0, WALL_TILE, 2 * h)
        addWall(0, side * 360, 5 * WALL_TILE, WALL_TILE)
        for _, place in ipairs(PILLARS) do
            umg.spawn("arena:pillar", { x = side * place[1], y = place[2] })
            if place[2] ~= 0 then
                umg.spawn("arena:pillar", { x = side * place[1], y = -place[2] })
            end
        end
    end
end)

local function tile(image, size, x, y, w, h)
    for row = y - h / 2 + size / 2, y + h / 2, size do
        for column = x - w / 2 + size / 2, x + w / 2, size do
            graphics.draw(image, column, row)
        end
    end
end

graphics.setBackgroundColor("#0c0a12")

umg.on("drawGround", function()
    tile("floor", FLOOR_TILE, 0, 0, 2 * level.HALF_WIDTH, 2 * level.HALF_HEIGHT)
end)

umg.on("drawEntity", { with = { "wall" } }, function(wall)
    tile("wall", WALL_TILE, wall.x, wall.y, wall.hitbox.w, wall.hitbox.h)
end)

---Returns a free place on the floor that is at least `distance` from an entity, if one is soon found.
---@param ent umg.Entity
---@param distance number
---@return number x
---@return number y
function level.placeAwayFrom(ent, distance)
    local x, y = 0, 0
    for _ = 1, 20 do
        x, y = (2 * math.random() - 1) * (level.HALF_WIDTH - 60), (2 * math.random() - 1) * (level.HALF_HEIGHT - 60)
        if math.distance(x - ent.x, y - ent.y) >= distance and #combat.inRadius(x, y, 50, { with = "solid" }) == 0 then
            break
        end
    end
    return x, y
end

return level
