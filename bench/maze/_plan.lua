-- The maze, where the bodies start and where the target walks, for the mod and its peer alike.
local plan = { SIDE = 256, TILE = 16, BODIES = 10000, HALF = 4, SPEED = 90 }
local SIDE, TILE, ROOMS = plan.SIDE, plan.TILE, plan.SIDE / 2 - 1

local seed = 1
local function random(count)
    seed = seed * 16807 % 2147483647
    return seed % count
end

-- Returns the set of open cells, by row * SIDE + column, and a walk through them from the middle.
function plan.dig()
    local middle = (SIDE / 2 - 1) * SIDE + SIDE / 2 - 1
    local open, stack, walk = { [middle] = true }, { middle }, {}
    while #stack > 0 do
        local cell, ways = stack[#stack], {}
        walk[#walk + 1] = cell
        for _, step in ipairs({ 1, -1, SIDE, -SIDE }) do
            local beyond = cell + 2 * step
            if beyond > SIDE and beyond < 2 * ROOMS * SIDE and beyond % SIDE < 2 * ROOMS and not open[beyond] then
                ways[#ways + 1] = step
            end
        end
        if #ways == 0 then
            stack[#stack] = nil
        else
            local step = ways[random(#ways) + 1]
            open[cell + step], open[cell + 2 * step] = true, true
            stack[#stack + 1] = cell + 2 * step
        end
    end
    return open, walk
end

-- Returns a place in one of the rooms.
function plan.start()
    local function coordinate()
        return (2 * random(ROOMS) + 1.5) * TILE + random(65) / 8 - 4
    end
    local x = coordinate()
    return x, coordinate()
end

-- Returns where the target is in a tick. It passes a room in every 16.
function plan.target(walk, tick)
    local leg, share = math.floor(tick / 16) % (#walk - 1) + 1, tick % 16 / 16
    local from, to = walk[leg], walk[leg + 1]
    local column = from % SIDE + (to % SIDE - from % SIDE) * share
    local row = math.floor(from / SIDE) + (math.floor(to / SIDE) - math.floor(from / SIDE)) * share
    return (column + 0.5) * TILE, (row + 0.5) * TILE
end

return plan
