-- Loops as modders write them. Every row of each must run compiled.
-- luacheck: ignore
local sin, cos, sqrt, TAU = math.sin, math.cos, math.sqrt, 2 * math.pi
local config = { gravity = 900, floor = 300, chase = { speed = 80 } }
local player

components.define("boomerang", { age = { "number", default = 0, min = 0 }, returning = { "boolean", default = false }, owner = "entity?" })
components.define("weave", { phase = "number", size = { "number", default = 40 } })
components.define("orbit", { angle = "number", radius = "number", around = "entity?" })
umg.defineEntityType("test:shot", { spin = 3, kind = "shot", stats = { drag = 0.2 } })

local shots = umg.group("x", "y", "vx", "vy")
local systems = { boomerangs = umg.group("boomerang"), frozen = umg.group("frozen") }
weavers = umg.group("weave")

umg.on("@createWorld", function()
    player = umg.spawn({ x = 10, y = 20, team = "player" })
    for i = 1, 700 do
        umg.spawn("test:shot", {
            x = i, y = i % 310, vx = i % 13 - 6, vy = 50, rot = 0, timer = i / 600, grounded = false,
            team = i % 3 == 0 and "enemy" or "player", state = i % 2 == 0 and "armed" or "idle", frozen = i % 50 == 0 or nil,
            boomerang = { age = i / 700, owner = player }, weave = { phase = i }, orbit = { angle = i, radius = 50, around = i % 2 == 0 and player or nil },
        })
    end
end)

umg.on("@tick", function(dt)
    for _, ent in ipairs(systems.boomerangs) do
        local b = ent.boomerang
        b.age = b.age + dt
        if b.age > 0.6 then b.returning = true end
        local owner = b.owner
        if b.returning and umg.exists(owner) then
            local dx, dy = owner.x - ent.x, owner.y - ent.y
            local distance = (dx ^ 2 + dy ^ 2) ^ 0.5
            if distance < 16 then
                ent:delete()
            else
                ent.vx, ent.vy = dx / distance * 300, dy / distance * 300
            end
        end
        ent.rot = (ent.rot + ent.spin * dt) % TAU
    end

    for ent in weavers do
        local w = ent.weave
        local sway = cos(w.phase + umg.getWorldTime() * 8) * w.size * dt
        local heading = math.atan2(ent.vy, ent.vx)
        ent.x, ent.y = ent.x - sin(heading) * sway, ent.y + cos(heading) * sway
    end

    for i, ent in ipairs(umg.group("orbit")) do
        local centre = ent.orbit.around or player
        if not centre then goto continue end
        ent.orbit.angle = ent.orbit.angle + dt
        ent.x = centre.x + cos(ent.orbit.angle + i / #shots * TAU) * ent.orbit.radius
        ::continue::
    end

    for _, ent in ipairs(shots) do
        ent.vy = (ent.vy + config.gravity * dt) * (1 - ent.stats.drag) ^ dt
        if ent.y > config.floor and ent.vy > 0 then
            ent.y, ent.vy = config.floor, -ent.vy * (ent.bounce or 0.8)
        end
        ent.grounded = ent.y > math.huge
    end

    for _, ent in pairs(shots) do
        if player and not player:isDeleted() and ent.team == "enemy" and ent.team ~= player.team and not ent:hasComponent("frozen") then
            local dx, dy = math.normalize(player.x - ent.x, player.y - ent.y)
            local speed = math.clamp(sqrt(math.distance(ent, player)), 1, config.chase.speed)
            ent.vx, ent.vy = dx * speed, dy * speed
        end
    end

    for ent in shots do
        if ent.state == "armed" and ent.kind == "shot" and not systems.frozen:has(ent) and not ent:isDeleted() then
            ent.timer = ent.timer - dt
            if ent.timer <= 0 then ent:delete() end
        end
    end

    if umg.getWorldTime() > 0.05 and player then
        player:delete()
        player = nil
    end
end)
