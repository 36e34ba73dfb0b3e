-- Guns, turrets and missiles.

local effects, roster = require("shared.effects"), require("shared.roster")

local weapons = { RANGE = 330, MISSILES = 4 }

local CONVERGENCE = 200
local MISSILE_SPEED, RELOAD_SECONDS = 210, 0.5
local TURRET = { interval = 0.22, speed = 380, damage = 5, spread = 0.045 }

---Returns the point that a ship's guns should aim at, and how far off its nose that is.
function weapons.aimPoint(ship)
    local guns, pose = ship.Guns, ship.Transform6DOF
    local x, y, z = ships.leadPoint(pose, guns.target, guns.speed)
    if guns.part then
        local def = roster.part(guns.target, guns.part)
        local dx, dy, dz = ships.toWorldDirection(guns.target.Transform6DOF, def.cx, def.cy, def.cz)
        x, y, z = x + dx, y + dy, z + dz
    end
    local right, up, ahead = ships.toLocal(pose, x, y, z)
    return x, y, z, math.atan2(math.sqrt(right * right + up * up), ahead)
end

local function shoot(ship, gun, from, x, y, z)
    x, y, z = x - from.x, y - from.y, z - from.z
    local stray = 2 * gun.spread * math.max(1, math.sqrt(x * x + y * y + z * z))
    ships.fire({
        from = from, owner = ship, speed = gun.speed, range = 1.25 * weapons.RANGE,
        damage = gun.damage * (ship.Player and 1 or umg.settings.enemyDamage),
        direction = { x = x + (math.random() - 0.5) * stray, y = y + (math.random() - 0.5) * stray, z = z + (math.random() - 0.5) * stray },
    })
    effects.sound(ship.Player and "cannon" or "blaster", from, 0.5)
end

local function muzzle(ship, x, y, z)
    local from = {}
    from.x, from.y, from.z = ships.toWorld(ship.Transform6DOF, x, y, z)
    return from
end

local function fireGuns(ship)
    local guns = ship.Guns
    guns.side = -guns.side
    local hasWing = not ships.hasLost(ship, guns.side < 0 and "leftWing" or "rightWing")
    guns.cooldown = guns.interval * (hasWing and 1 or 1.8) -- the nose gun stands in, slowly

    local x, y, z, angle
    if guns.target then
        x, y, z, angle = weapons.aimPoint(ship)
    end
    if not angle or angle > guns.cone then
        x, y, z = ships.toWorld(ship.Transform6DOF, 0, 0, CONVERGENCE)
    end
    shoot(ship, guns, hasWing and muzzle(ship, guns.side * guns.span, -0.4, 1) or muzzle(ship, 0, 0, 7), x, y, z)
end

local function fireTurret(ship, player)
    local turrets = ship.Turrets
    turrets.cooldown, turrets.next = TURRET.interval, turrets.next % #turrets.parts + 1
    local name, at = turrets.parts[turrets.next], player.Transform6DOF
    local def = roster.part(ship, name)
    local _, up = ships.toLocal(ship.Transform6DOF, at.x, at.y, at.z)
    if up * def.cy > 0 and not ships.hasLost(ship, name) and ships.distance(ship.Transform6DOF, at) < weapons.RANGE then
        local from = muzzle(ship, def.cx, def.cy, def.cz)
        shoot(ship, TURRET, from, ships.leadPoint(from, player, TURRET.speed))
    end
end

---Launches one of the player's missiles, if there is a lock. It returns whether it did.
function weapons.launch(ship)
    local player = ship.Player
    if player.missiles < 1 or player.reload > 0 or player.lock < 1 or not ship.Guns.target then
        return false
    end
    player.missiles, player.reload = player.missiles - 1, RELOAD_SECONDS
    local side = player.missiles % 2 == 0 and -1 or 1
    local x, y, z = ships.toWorldDirection(ship.Transform6DOF, 0.45 * side, 0.2, 1)
    ships.launch({
        type = "dogfight:missile", owner = ship, target = ship.Guns.target, speed = MISSILE_SPEED,
        from = muzzle(ship, 3 * side, -1, 0), direction = { x = x, y = y, z = z },
    })
    umg.audio.play("launch", { pan = 0.3 * side })
    return true
end

local gunships, turreted = umg.group("Guns"), umg.group("Turrets")

umg.on("@tick", 50, function(dt)
    for _, ship in ipairs(gunships) do
        local guns = ship.Guns
        guns.cooldown = math.max(0, guns.cooldown - dt)
        if guns.trigger and guns.cooldown < dt / 2 then
            fireGuns(ship)
        end
    end
    local player = roster.player()
    for _, ship in ipairs(turreted) do
        ship.Turrets.cooldown = ship.Turrets.cooldown - dt
        if player and ship.Turrets.cooldown <= 0 then
            fireTurret(ship, player)
        end
    end
end)

return weapons
