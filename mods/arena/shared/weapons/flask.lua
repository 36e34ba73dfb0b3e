-- A flask that leaves a burning patch wherever it ends.
local RADIUS = 84

umg.defineEntityType("arena:flask", { projectile = {}, image = "flask", effectiveRange = { base = 240 }, spills = true })
umg.defineEntityType("arena:fire", {
    drawDepth = 0.5,
    circle = { radius = RADIUS, color = "#ff6a2038" },
    light = { radius = 3 * RADIUS, color = "#ff8030", flicker = 0.3 },
    particles = { rate = 50, lifetime = 0.8, speed = 75, gravity = -50, size = 13, endSize = 2, color = "#ffb040", additive = true },
})

local function spill(flask)
    local shot = flask.projectile
    umg.spawn("arena:fire", {
        x = flask.x,
        y = flask.y,
        damageZone = { radius = RADIUS, damage = shot.damage, interval = 0.35, duration = 3, owner = shot.owner, team = shot.team },
    })
end

for _, ending in ipairs({ "projectileHit", "projectileHitSolid", "projectileExpired" }) do
    umg.on(ending, { with = { "spills" } }, spill)
end

require("shared.arms").addWeapon({
    id = "flask", title = "Fire flask", description = "Sets the floor alight for three seconds.", icon = "flask",
    weapon = { projectileType = "arena:flask", fireRateMs = 1900, damage = 6, speed = 360 },
})
