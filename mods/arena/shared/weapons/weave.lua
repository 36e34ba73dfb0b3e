-- A shot that weaves from side to side: one component and one plain loop, which compiles to column operations.
-- The projectile swings from side to side.
components.define("weave", {
    age = { "number", default = 0 },
    rate = { "number", default = 10, description = "Radians of the wave each second." },
    swing = { "number", default = 0.7, description = "The furthest that it turns from its course, in radians." },
})

umg.defineEntityType("arena:wisp", {
    projectile = {}, image = "wisp", weave = {}, pierce = 8, effectiveRange = { base = 750 }, hitbox = { radius = 10 }, additive = true,
    particles = { rate = 40, lifetime = 0.3, speed = 5, size = 9, endSize = 1, color = "#7ddc5c", additive = true },
})

local weavers = umg.group("weave", "vx", "vy")

umg.on("@tick", 55, function(dt)
    for _, ent in ipairs(weavers) do
        local weave = ent.weave
        -- The heading follows a cosine, so the path is centred on the line of fire.
        local before = weave.age > 0 and math.cos(weave.age * weave.rate) or 0
        weave.age = weave.age + dt
        local turn = weave.swing * (math.cos(weave.age * weave.rate) - before)
        local cos, sin = math.cos(turn), math.sin(turn)
        ent.vx, ent.vy = ent.vx * cos - ent.vy * sin, ent.vx * sin + ent.vy * cos
    end
end)

require("shared.arms").addWeapon({
    id = "wisp", title = "Will-o'-the-wisp", description = "Weaves through up to eight enemies.", icon = "wisp",
    weapon = { projectileType = "arena:wisp", fireRateMs = 450, damage = 11, speed = 400 },
})
