-- Uses the native modules at random, to find state that they keep outside components.
local state = umg.storage
local shots, shooters, fleet, rounds = umg.group("projectile"), umg.group("weapon"), umg.group("Parts"), umg.group("Missile")
local SHOTS = {
    { pool = 4, health = 5, homing = { turnRate = 8 } },
    { pool = 9, pierce = math.huge, knockback = 30 },
    { health = 3, explosive = { radius = 40, damage = 5 } },
    { homing = { seek = "weapon" }, pierce = 6, lifetime = 1 },
}
for i, shot in ipairs(SHOTS) do
    shot.projectile, shot.effectiveRange = {}, { base = 900 }
    umg.defineEntityType("shot" .. i, shot)
end
umg.input.define("jump", "space")

local function pick(list) return list[math.random(math.max(#list, 1))] end
local function near() return math.random(-90, 90) end
local function shotType() return "melee:shot" .. math.random(#SHOTS) end
local function point() return { x = near() / 9, y = near() / 9, z = near() / 9 } end

local function enlist()
    umg.spawn({
        x = near(), y = near(), vx = near() / 3, vy = 0, health = 80, hitbox = { radius = 9 }, team = pick({ "red", "blue" }),
        weapon = { projectileType = shotType(), trigger = true, aim = near(), speed = 120, fireRateMs = 90, count = 2, spread = 1 },
        invulnerability = { duration = 0.1 }, contactDamage = { damage = 3, interval = 0.2 },
    })
    umg.spawn({ Transform6DOF = point(), Parts = { defs = {
        { name = "hull", hx = 3, hy = 3, hz = 3, maxHp = 60, critical = true }, { name = "wing", cx = 4, hx = 2, hy = 1, hz = 2, maxHp = 20 },
    } } })
end

-- Each is given a shot and a shooter.
local planar = {
    function(shot) shot:clone().vx = 30 end,
    function(shot) shot.pool = pick({ 2, 7 }) end,
    function(shot) shot.pool = nil end,
    function(shot) shot:delete() end,
    function(shot) combat.clearVictims(shot) end,
    function(shot) state.remembered = shot end,
    function(shot, shooter) shot.projectile.owner = shooter end,
    function(_, shooter) shooter.team = nil end,
    function(_, shooter) shooter:clone().x = near() end,
    function(_, shooter) combat.damage(shooter, 1000) end,
    function(_, owner)
        combat.makeProjectile({ type = shotType(), from = { x = near(), y = 0 }, direction = { x = 1, y = 1 }, speed = 50, owner = owner })
    end,
    function(_, owner) umg.spawn({ x = near(), y = 0, damageZone = { radius = 50, damage = 2, interval = 0.1, duration = 1, owner = owner } }) end,
    function(_, carrier) state.shield = umg.spawn({ x = near(), y = 0, attachedTo = carrier, health = 9, hitbox = { radius = 5 } }) end,
    function() umg.spawn({ x = near(), y = near(), solid = true, hitbox = { w = 10, h = 60 }, lifetime = 0.3 }) end,
    function() umg.input.hold("jump", math.random() < 0.5) end,
    function() umg.input.rebind("jump", pick({ "a", "b" })) end,
    function() state.jumped = umg.input.isDown("jump") end,
}

-- Each is given two ships.
local spatial = {
    function(ship, target) ships.launch({ from = point(), direction = { z = 1 }, speed = 40, target = target, owner = ship }) end,
    function(ship) ships.fire({ from = point(), direction = { x = 1 }, speed = 90, damage = 15, owner = ship }) end,
    function(ship) ships.teleport(ship, point()) end,
    function(ship) ship.Transform6DOF.x = ship.Transform6DOF.x + 2 end,
    function(ship) ship:clone() end,
    function(ship) ships.destroyShip(ship) end,
    function() return #rounds > 0 and pick(rounds):clone() end,
}

umg.on("@createWorld", function()
    for _ = 1, 5 do enlist() end
end)

umg.on("@update", function()
    if #shooters < 4 or #fleet < 3 then enlist() end
    if math.random() < 0.1 then umg.setPaused(math.random() < 0.3) end
    for _ = 1, #shots > 0 and #shooters > 0 and 3 or 0 do pick(planar)(pick(shots), pick(shooters)) end
    if #fleet > 0 then pick(spatial)(pick(fleet), pick(fleet)) end
end)
