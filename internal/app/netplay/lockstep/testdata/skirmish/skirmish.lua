components.define("score", "number")
components.define("drone", "number")

local heroes = {}
local storage = umg.storage
storage.comings = ""

local function spawnDrone()
    umg.spawn({ x = math.random(-400, 400), y = math.random(-400, 400), drone = math.random(), health = 3, team = "drones", hitbox = { radius = 20 } })
end

umg.defineEntityType("shot", { projectile = { damage = 1 }, lifetime = 0.5, hitbox = { radius = 2 } })

umg.on("@createWorld", function()
    for _ = 1, umg.settings.drones do
        spawnDrone()
    end
end)

umg.on("@playerJoin", function(id)
    storage.comings = storage.comings .. "+" .. id
    heroes[id] = umg.spawn({ x = 0, y = 0, score = 0, player = id, team = "heroes", input = {}, cameraTarget = {} })
end)

umg.on("@playerLeave", function(id)
    storage.comings = storage.comings .. "-" .. id
    heroes[id]:delete()
    heroes[id] = nil
end)

umg.on("@mousepressed", function(_, _, _, id)
    local hero = heroes[id]
    local x, y = umg.player(id).getMouseWorldPosition()
    local angle = math.atan2(y - hero.y, x - hero.x)
    umg.spawn("shot", { x = hero.x, y = hero.y, vx = 900 * math.cos(angle), vy = 900 * math.sin(angle), team = "heroes" })
    hero.score = hero.score + math.sin(angle)
end)

umg.on("died", spawnDrone)

local drones = umg.group("drone", "x", "y")

umg.on("@tick", function()
    for _, id in ipairs(umg.getPlayers()) do
        local hero = heroes[id]
        hero.x = math.clamp(hero.x + 4 * hero.input.moveX, -400, 400)
        hero.y = math.clamp(hero.y + 4 * hero.input.moveY, -400, 400)
    end
    local now = umg.getWorldTime()
    for _, drone in ipairs(drones) do
        drone.x = drone.x + math.cos(now + 6 * drone.drone)
    end
end)
