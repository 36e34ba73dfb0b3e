-- Turrets fire rings of shots at drifting targets, as in swarm, laid out as the settings say.
local settings = umg.settings
local SIZE, HEALTH, FLIGHT_TIME = 7168, 1e9, 4 / 3

for name, def in pairs({
    bullet = {},
    piercer = { pierce = 3 },
    grenade = { explosive = { radius = 40, damage = 10 } },
    missile = { homing = {} },
}) do
    def.projectile, def.effectiveRange = {}, { base = settings.speed * FLIGHT_TIME }
    umg.defineEntityType("volleys:" .. name, def)
end

local function within(size)
    return function() return (math.random() - 0.5) * size, (math.random() - 0.5) * size end
end

local field, spot = within(SIZE), within(10)

local function islands()
    local x, y = within(SIZE / 4)()
    return x + math.random(4) * 1e9, y - math.random(4) * 1e9
end

-- Each layout says where the targets go, and where the rest do.
local layouts = {
    field = { targets = field, rest = field },
    crowd = { targets = spot, rest = field },
    siege = { targets = spot, rest = within(120) },
    giant = { targets = field, rest = field, giant = { w = SIZE / 2, h = SIZE * 2 } },
    tiles = { targets = field, rest = field, walls = 10000, wall = { w = 8, h = 8 } },
    islands = { targets = islands, rest = islands },
}
local layout = assert(layouts[settings.layout], "layout must be field, crowd, siege, giant, tiles or islands")

local function place(where, components)
    components.x, components.y = where()
    umg.spawn(components)
end

umg.on("@createWorld", function()
    local drift = layout.targets == spot and 1 or 20
    for _ = 1, layout.walls or 200 do
        place(layout.targets == spot and field or layout.rest, { solid = true, hitbox = layout.wall or { w = 64, h = 16 } })
    end
    for i = 1, 1000 do
        place(layout.targets, { health = HEALTH, hitbox = { w = 24, h = 24 }, vx = i % 2 == 0 and drift or -drift, vy = 0 })
    end
    if layout.giant then
        umg.spawn({ x = SIZE / 2, y = 0, health = HEALTH, hitbox = layout.giant })
    end
    for i = 1, settings.emitters do
        place(layout.rest, {
            weapon = {
                trigger = true,
                fireRateMs = 250,
                lastShotTime = -(i % 15) * 1000 / 60,
                projectileType = "volleys:" .. settings.shot,
                speed = settings.speed,
                count = 50,
                spread = 2 * math.pi,
            },
        })
    end
end)

if settings.handler then
    umg.storage.dealt = 0
    umg.on("projectileHit", function(projectile)
        umg.storage.dealt = umg.storage.dealt + projectile.projectile.damage
    end)
end

umg.on("@quit", function()
    local hits = 0
    for _, target in ipairs(umg.group("health")) do
        hits = hits + (HEALTH - target.health) / 10
    end
    print(('{"live":%d,"hits":%d}'):format(#umg.group("projectile"), hits))
end)
