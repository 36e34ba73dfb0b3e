-- A boomerang: one component and one plain loop, which compiles to column operations.
local BRAKING = 1.9
local PULL = 2600
local TOP_SPEED = 640
local CATCH_RADIUS = 26
local SPIN = 18

-- The projectile slows, then returns to its thrower.
components.define("boomerang", { outward = { "number", default = 0.55, description = "Seconds until it turns for home." } })

umg.defineEntityType("arena:boomerang", {
    projectile = {}, image = "boomerang", boomerang = {}, pierce = math.huge, effectiveRange = { base = 1600 }, hitbox = { radius = 20 },
    init = function(ent) umg.after(ent.boomerang.outward, "arena:boomerangTurned", ent) end,
})

local boomerangs = umg.group("boomerang", "x", "y", "vx", "vy", "rot")

umg.on("@tick", 55, function(dt)
    for ent in boomerangs do
        local flight, thrower = ent.boomerang, ent.projectile.owner
        flight.outward = flight.outward - dt
        ent.rot = ent.rot + SPIN * dt
        if flight.outward > 0 or not thrower then
            ent.vx, ent.vy = ent.vx * (1 - BRAKING * dt), ent.vy * (1 - BRAKING * dt)
        else
            local dx, dy = thrower.x - ent.x, thrower.y - ent.y
            local gap = math.max(math.sqrt(dx * dx + dy * dy), 1)
            local vx, vy = ent.vx + dx / gap * PULL * dt, ent.vy + dy / gap * PULL * dt
            local limit = math.min(TOP_SPEED / math.sqrt(vx * vx + vy * vy + 1), 0.97)
            ent.vx, ent.vy = vx * limit, vy * limit
            if gap < CATCH_RADIUS then
                ent:delete()
            end
        end
    end
end)

-- It has turned for home, and may hit the same enemies again.
umg.defineEvent("arena:boomerangTurned", { "boomerang: entity" })
umg.on("arena:boomerangTurned", function(ent) combat.clearVictims(ent) end)

-- It flies over walls.
umg.answer("projectileContact", { with = { "boomerang" } }, function(_, other)
    return other.solid and "pass" or nil
end)

require("shared.arms").addWeapon({
    id = "boomerang", title = "Boomerang", description = "Cuts through everything, going and coming.", icon = "boomerang",
    weapon = { projectileType = "arena:boomerang", fireRateMs = 1100, damage = 13, speed = 760 },
})
