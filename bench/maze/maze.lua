-- A crowd chases one moving target through a maze whose passages are a tile wide.
local plan = require("_plan")
local open, walk = plan.dig()
local chasers = umg.group("chase")

umg.on("@createWorld", function()
    local map = tiles.new({ columns = plan.SIDE, rows = plan.SIDE, size = plan.TILE, solid = { 1 } })
    for cell = 0, plan.SIDE * plan.SIDE - 1 do
        tiles.set(map, cell % plan.SIDE, math.floor(cell / plan.SIDE), open[cell] and 0 or 1)
    end
    umg.storage.target = umg.spawn({ x = 0, y = 0 })
    for _ = 1, plan.BODIES do
        local x, y = plan.start()
        umg.spawn({
            x = x,
            y = y,
            startX = x,
            startY = y,
            hitbox = { w = 2 * plan.HALF, h = 2 * plan.HALF },
            chase = { target = umg.storage.target, speed = plan.SPEED },
            separation = {},
        })
    end
end)

umg.on("@tick", function()
    local storage = umg.storage
    storage.tick = (storage.tick or 0) + 1
    storage.target.x, storage.target.y = plan.target(walk, storage.tick)
end)

umg.on("@quit", function()
    local travelled, buried = 0, 0
    for _, body in ipairs(chasers) do
        travelled = travelled + math.sqrt((body.x - body.startX) ^ 2 + (body.y - body.startY) ^ 2)
        buried = buried + (tiles.isSolid(body.x, body.y) and 1 or 0)
    end
    print(('{"travelled":%.2f,"buried":%d}'):format(travelled / #chasers, buried))
end)
