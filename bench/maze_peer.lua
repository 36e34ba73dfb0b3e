-- The "maze" workload tuned for LuaJIT, in FFI arrays: a flow field that is flooded a little
-- in each tick, separation on a sorted grid, and moves that stop at tiles. maze/ is the same
-- work as a mod. This side knows that all bodies are alike and slower than a tile a tick, and
-- that a maze has no diagonal moves.
local ffi = require("ffi")
local plan = dofile("maze/_plan.lua")
ffi.cdef([[
typedef struct { double x, y, dx, dy, pushX, pushY, startX, startY; } Body;
typedef struct { double x, y; int32_t body, cell; } Member;
]])

local SIDE, TILE, COUNT, HALF = plan.SIDE, plan.TILE, plan.BODIES, plan.HALF
local TICKS, STRIDE, BUDGET, REACH = 360, plan.SPEED / 60, 12000, 2 * HALF
local floor, min, max, sqrt = math.floor, math.min, math.max, math.sqrt

local open, walk = plan.dig()
local solid = ffi.new("uint8_t[?]", SIDE * SIDE)
for cell = 0, SIDE * SIDE - 1 do
    solid[cell] = open[cell] and 0 or 1
end
local bodies = ffi.new("Body[?]", COUNT)
for i = 0, COUNT - 1 do
    local x, y = plan.start()
    bodies[i] = { x, y, 0, 0, 0, 0, x, y }
end

local function cellAt(x, y)
    return floor(y / TILE) * SIDE + floor(x / TILE)
end

-- toward[cell] is the cell toward the target, or 0. A flood writes over the one before.
local toward, seen, queue = ffi.new("int32_t[?]", SIDE * SIDE), ffi.new("int32_t[?]", SIDE * SIDE), ffi.new("int32_t[?]", SIDE * SIDE)
local floods, goal, head, tail = 0, 0, 0, 0

local function reach(cell, from)
    if solid[cell] == 0 and seen[cell] ~= floods then
        seen[cell], toward[cell], queue[tail] = floods, from, cell
        tail = tail + 1
    end
end

local function flood(target)
    if head == tail and target ~= goal then
        floods, goal, head, tail = floods + 1, target, 0, 0
        reach(target, 0)
    end
    local last = head + BUDGET
    while head < tail and head < last do
        local cell = queue[head]
        head = head + 1
        reach(cell + 1, cell)
        reach(cell - 1, cell)
        reach(cell + SIDE, cell)
        reach(cell - SIDE, cell)
    end
end

local function steer(targetX, targetY)
    for i = 0, COUNT - 1 do
        local b = bodies[i]
        local cell, x, y = toward[cellAt(b.x, b.y)], targetX, targetY
        if cell ~= 0 then x, y = (cell % SIDE + 0.5) * TILE, (floor(cell / SIDE) + 0.5) * TILE end
        local scale = min(STRIDE / sqrt((x - b.x) ^ 2 + (y - b.y) ^ 2 + 1e-18), 1)
        b.dx, b.dy = (x - b.x) * scale, (y - b.y) * scale
    end
end

local CELLS, COLUMNS = 65536, 263
local starts, cells, members = ffi.new("int32_t[?]", CELLS + 8), ffi.new("int32_t[?]", COUNT), ffi.new("Member[?]", COUNT)

local function sort()
    ffi.fill(starts, ffi.sizeof(starts))
    for i = 0, COUNT - 1 do
        local cell = bit.band(floor(bodies[i].y / REACH) * COLUMNS + floor(bodies[i].x / REACH), CELLS - 1)
        cells[i], starts[cell + 2] = cell, starts[cell + 2] + 1
    end
    for cell = 1, CELLS + 7 do
        starts[cell] = starts[cell] + starts[cell - 1]
    end
    for i = 0, COUNT - 1 do
        local cell = cells[i]
        local m = members[starts[cell + 1]]
        m.x, m.y, m.body, m.cell = bodies[i].x, bodies[i].y, i, cell
        starts[cell + 1] = starts[cell + 1] + 1
    end
end

local function separate()
    for at = 0, COUNT - 1 do
        local m = members[at]
        local b, x, y, ahead = bodies[m.body], 0, 0, 0
        for row = -1, 1 do
            local first = bit.band(m.cell + row * COLUMNS - 1, CELLS - 1)
            for other = starts[first], min(starts[first + 3], starts[first] + 12) - 1 do
                local dx, dy = m.x - members[other].x, m.y - members[other].y
                local apart = sqrt(dx * dx + dy * dy)
                local scale = max(REACH - apart, 0) / (apart + 1e-9)
                x, y = x + dx * scale, y + dy * scale
                ahead = ahead + max(-(dx * b.dx + dy * b.dy) * scale, 0) / REACH
            end
        end
        local share, brake = min(0.25, HALF / sqrt(x * x + y * y)), min(ahead / STRIDE * 4, 0.9)
        b.pushX, b.pushY = x * share - b.dx * brake, y * share - b.dy * brake
    end
end

-- Returns where a move along one axis ends. Its cells are `along` apart, and those beside them `across`.
local function slide(at, by, beside, along, across)
    local side = by > 0 and 1 or -1
    local line = floor((at + by + side * (HALF - 1e-6)) / TILE)
    local low, high = floor((beside - HALF + 1e-6) / TILE), floor((beside + HALF - 1e-6) / TILE)
    if solid[line * along + low * across] + solid[line * along + high * across] > 0 then
        return (line + 0.5) * TILE - side * (TILE / 2 + HALF)
    end
    return at + by
end

local function move()
    for i = 0, COUNT - 1 do
        local b = bodies[i]
        b.x = slide(b.x, b.dx + b.pushX, b.y, 1, SIDE)
    end
    for i = 0, COUNT - 1 do
        local b = bodies[i]
        b.y = slide(b.y, b.dy + b.pushY, b.x, SIDE, 1)
    end
end

local times = {}
for tick = 1, TICKS do
    local start = os.clock()
    local x, y = plan.target(walk, tick)
    flood(cellAt(x, y))
    steer(x, y)
    sort()
    separate()
    move()
    times[tick] = (os.clock() - start) * 1000
end
local travelled, buried = 0, 0
for i = 0, COUNT - 1 do
    local b = bodies[i]
    travelled = travelled + sqrt((b.x - b.startX) ^ 2 + (b.y - b.startY) ^ 2)
    buried = buried + solid[cellAt(b.x, b.y)]
end
table.sort(times)
print(('{"travelled":%.2f,"buried":%d,"tick_ms":{"p50":%.3f,"p99":%.3f}}'):format(
    travelled / COUNT, buried, times[TICKS / 2], times[floor(TICKS * 0.99)]))
