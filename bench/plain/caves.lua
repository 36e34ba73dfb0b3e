-- Growing a cave with a cellular automaton, cutting rooms into it and finding its regions: grids and recursion.
local WIDTH, HEIGHT = 36, 24
local seed, sum = 5, 0

local function random(low, high)
    seed = seed * 16807 % 2147483647
    return low + seed % (high - low + 1)
end

local function newGrid(tileAt)
    local grid = {}
    for y = 1, HEIGHT do
        grid[y] = {}
        for x = 1, WIDTH do grid[y][x] = tileAt(x, y) end
    end
    return grid
end

local function isWall(grid, x, y) return not grid[y] or grid[y][x] ~= "floor" end

local function smooth(grid)
    return newGrid(function(x, y)
        local walls = 0
        for dy = -1, 1 do
            for dx = -1, 1 do
                if isWall(grid, x + dx, y + dy) then walls = walls + 1 end
            end
        end
        return walls >= 5 and "wall" or "floor"
    end)
end

local function cutRooms(grid, left, top, width, height)
    if width > 12 then
        local cut = random(5, width - 5)
        return cutRooms(grid, left, top, cut, height) + cutRooms(grid, left + cut, top, width - cut, height)
    elseif height > 12 then
        local cut = random(5, height - 5)
        return cutRooms(grid, left, top, width, cut) + cutRooms(grid, left, top + cut, width, height - cut)
    elseif random(1, 3) > 1 then
        return 0
    end
    for y = top + 1, top + height - 2 do
        for x = left + 1, left + width - 2 do grid[y][x] = "floor" end
    end
    return 1
end

local function flood(grid, x, y, seen)
    local key = x .. "," .. y
    if seen[key] or isWall(grid, x, y) then return 0 end
    seen[key] = true
    local size = 1
    size = size + flood(grid, x + 1, y, seen) + flood(grid, x - 1, y, seen)
    return size + flood(grid, x, y + 1, seen) + flood(grid, x, y - 1, seen)
end

umg.on("@tick", function()
    local grid = newGrid(function() return random(1, 100) <= 52 and "wall" or "floor" end)
    for _ = 1, 2 do grid = smooth(grid) end
    local rooms = cutRooms(grid, 1, 1, WIDTH, HEIGHT)
    local seen, chests, largest = {}, {}, 0
    for y, row in ipairs(grid) do
        for x, tile in ipairs(row) do
            if tile == "floor" then
                local size = flood(grid, x, y, seen)
                largest = math.max(largest, size)
                if size > 4 then chests[y * 1000 + x] = size end
            end
        end
    end
    for place, size in pairs(chests) do sum = sum + place % 1000 + size end
    sum = sum + rooms + largest
end)
umg.on("@quit", function() print(('{"sum":%.2f}'):format(sum)) end)
