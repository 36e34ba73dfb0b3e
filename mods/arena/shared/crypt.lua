-- The crypt: eight chambers round a hall, furnished afresh for each run.
local crypt = {}

local TILE = 48
local FLOORS, CARPET, WALL_TOP, WALL_FACE = { 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 4, 5 }, 6, 7, 8

-- The top left quarter of a chamber: # is wall, ~ is carpet and * is a brazier.
local HALL = {
    "###########......",
    "###......*......~",
    "##..............~",
    "#...............~",
    "#.....##........~",
    "#.....##........~",
    "#*.........*....~",
    ".............~~~~",
    "............~~~~~",
    "............~~~~~",
    ".~~~~~~~~~~~~~~~~",
}
local CHAMBERS = {
    {
        "###########......",
        "#*...............",
        "#................",
        "#................",
        "#...##...##...##.",
        "#...##...##...##.",
        "#................",
        ".................",
        ".........##..*...",
        ".........##......",
        ".................",
    },
    {
        "###########......",
        "#####*...........",
        "###..............",
        "##...............",
        "#.........#####..",
        "#.........#####..",
        "#.........##.....",
        "..........##..*..",
        ".................",
        ".................",
        ".................",
    },
}
local WIDTH, HEIGHT = 2 * #HALL[1] - 1, 2 * #HALL - 1
local COLUMNS, ROWS = 3 * WIDTH, 3 * HEIGHT

umg.defineEntityType("arena:brazier", {
    sprite = { sheet = "brazier", tag = "move" }, drawDepth = 3, ySort = true,
    light = { radius = 420, color = "#ff9a48", intensity = 1.5, flicker = 0.12 },
})

local function markAt(plans, column, row)
    if column <= 0 or row <= 0 or column >= COLUMNS - 1 or row >= ROWS - 1 then
        return "#"
    end
    local plan = plans[1 + math.floor(column / WIDTH) + 3 * math.floor(row / HEIGHT)]
    local x, y = math.min(column % WIDTH + 1, WIDTH - column % WIDTH), math.min(row % HEIGHT + 1, HEIGHT - row % HEIGHT)
    return plan[y]:sub(x, x)
end

---Lays the map, with the middle of the hall at 0, 0.
function crypt.build()
    local plans = {}
    for i = 1, 9 do
        plans[i] = i == 5 and HALL or CHAMBERS[math.random(#CHAMBERS)]
    end
    local map = tiles.new({
        columns = COLUMNS, rows = ROWS, size = TILE, x = -COLUMNS * TILE / 2, y = -ROWS * TILE / 2,
        tileset = "crypt", solid = { WALL_TOP, WALL_FACE },
    })
    for row = 0, ROWS - 1 do
        for column = 0, COLUMNS - 1 do
            local mark = markAt(plans, column, row)
            if mark == "#" then
                tiles.set(map, column, row, markAt(plans, column, row + 1) == "#" and WALL_TOP or WALL_FACE)
            else
                tiles.set(map, column, row, mark == "~" and CARPET or FLOORS[math.random(#FLOORS)])
            end
            if mark == "*" then
                umg.spawn("arena:brazier", { x = map.x + (column + 0.5) * TILE, y = map.y + (row + 0.5) * TILE })
            end
        end
    end
end

local function isOpen(x, y, distance)
    for dx = -TILE, TILE, TILE do
        for dy = -TILE, TILE, TILE do
            if tiles.isSolid(x + dx, y + dy) then
                return false
            end
        end
    end
    local inside = math.abs(x) < COLUMNS * TILE / 2 and math.abs(y) < ROWS * TILE / 2
    return inside and not combat.nearest(x, y, distance, { with = "wizard" })
end

---Returns an open place on the floor, near an entity but at least `distance` from every wizard. Failing that, it is the hall.
---@param ent umg.Entity
---@param distance number
---@return number x
---@return number y
function crypt.placeAwayFrom(ent, distance)
    for _ = 1, 40 do
        local angle, reach = 2 * math.pi * math.random(), distance * (1 + math.random())
        local x, y = ent.x + reach * math.cos(angle), ent.y + reach * math.sin(angle)
        if isOpen(x, y, distance) then
            return x, y
        end
    end
    return 0, 0
end

return crypt
