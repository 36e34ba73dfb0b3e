-- Embers that several wells pull on, which cool as they fly and now and then leave ash behind.
local embers = umg.group("x", "y", "driftX", "driftY", "heat")
local WELLS = { { x = 200, y = 300, pull = 9000 }, { x = 800, y = 250, pull = 14000 }, { x = 500, y = 700, pull = -6000 } }
local SIZE, DRAG = 1000, 0.6
local ashes, sum = 0, 0

local function lerp(from, to, share) return from + (to - from) * share end

local function lengthSquared(x, y) return x * x + y * y end

local function bounce(position, velocity)
    if position < 0 then return -position, -velocity end
    if position > SIZE then return 2 * SIZE - position, -velocity end
    return position, velocity
end

umg.on("@createWorld", function()
    for i = 1, 100000 do
        umg.spawn({ x = i * 17 % 991, y = i * 29 % 983, driftX = i % 41 - 20, driftY = i % 37 - 18, heat = 1 + i % 4999 / 50 })
    end
end)

umg.on("@tick", function(dt)
    local energy, fastest = 0, 0
    for _, ent in ipairs(embers) do
        local ax, ay = 0, 0
        for i = 1, #WELLS do
            local well = WELLS[i]
            local dx, dy = well.x - ent.x, well.y - ent.y
            local pull = well.pull / (lengthSquared(dx, dy) + 2500)
            ax, ay = ax + dx * pull, ay + dy * pull
        end
        ent.driftX = lerp(ent.driftX + ax * dt, 0, DRAG * dt)
        ent.driftY = lerp(ent.driftY + ay * dt, 0, DRAG * dt)
        ent.x, ent.driftX = bounce(ent.x + ent.driftX * dt, ent.driftX)
        ent.y, ent.driftY = bounce(ent.y + ent.driftY * dt, ent.driftY)
        local speed = math.sqrt(lengthSquared(ent.driftX, ent.driftY))
        energy = energy + speed ^ 2 / 2
        fastest = math.max(fastest, speed)
        ent.heat = ent.heat - dt
        if ent.heat <= 0 then
            ent.heat = 100
            ashes = ashes + 1
            umg.spawn({ x = ent.x, y = ent.y, ash = true })
        end
    end
    sum = sum + energy / #embers + fastest
end)

umg.on("@quit", function()
    for _, ent in ipairs(embers) do sum = sum + ent.x + ent.y end
    print(('{"sum":%.2f}'):format(sum + ashes))
end)
