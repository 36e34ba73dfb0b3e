-- A disc that bounces off walls and enemies alike.
-- How many more times the projectile will ricochet.
components.define("bounces", { "integer", min = 0 })

umg.defineEntityType("arena:disc", {
    projectile = {}, image = "disc", bounces = 5, effectiveRange = { base = 1800 }, hitbox = { radius = 12 },
})

umg.answer("projectileContact", { with = { "bounces" } }, function(disc, _, _, _, nx, ny)
    if disc.bounces == 0 then
        return nil
    end
    local inward = math.min(disc.vx * nx + disc.vy * ny, 0)
    disc.vx = disc.vx - 2 * inward * nx
    disc.vy = disc.vy - 2 * inward * ny
    disc.bounces = disc.bounces - 1
    combat.clearVictims(disc)
    umg.audio.play("bounce", { volume = 0.25 })
    return "keep"
end)

require("shared.arms").addWeapon({
    id = "disc", title = "Ricochet disc", description = "Bounces five times, off walls and enemies.", icon = "disc",
    weapon = { projectileType = "arena:disc", fireRateMs = 600, damage = 16, speed = 620 },
})
