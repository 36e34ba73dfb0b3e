-- The player's ship: its target, its lock, its boost and its slow mending.

local controls, pilots = require("shared.controls"), require("shared.pilots")
local roster, weapons = require("shared.roster"), require("shared.weapons")
local input = umg.input

local BOOST = 2.3
local BOOST_SECONDS = 3.5
local RECHARGE_SECONDS = 6
local BRAKING_TURN = 1.35
local LOCK_CONE = 0.35
local LOCK_RANGE = 520
local LOCK_SECONDS = 1
local MEND_AFTER_SECONDS = 4
local MEND_PER_SECOND = 5
local REARM_SECONDS = 12

local function offNose(ship, other)
    local at = other.Transform6DOF
    local right, up, ahead = ships.toLocal(ship.Transform6DOF, at.x, at.y, at.z)
    return math.atan2(math.sqrt(right * right + up * up), ahead)
end

---Returns the enemy that is easiest to turn on, other than one.
local function bestTarget(ship, except)
    local best, lowest = nil, math.huge
    for _, enemy in ipairs(roster.enemies) do
        local cost = offNose(ship, enemy) + ships.distance(ship.Transform6DOF, enemy.Transform6DOF) / 1500
        if enemy ~= except and cost < lowest then
            best, lowest = enemy, cost
        end
    end
    return best
end

---Keeps the target until it dies, the player asks for another, or another is plainly in the sights.
local function chooseTarget(ship)
    local current = ship.Guns.target
    local other = bestTarget(ship, current)
    local inSights = current and other and offNose(ship, other) < 0.1 and offNose(ship, current) > LOCK_CONE
    if other and (not current or inSights or input.wasPressed("nextTarget")) then
        ship.Guns.target, ship.Player.lock = other, 0
    end
end

local function updateLock(ship, dt)
    local player, target = ship.Player, ship.Guns.target
    local held = target and player.missiles >= 1 and offNose(ship, target) < LOCK_CONE
        and ships.distance(ship.Transform6DOF, target.Transform6DOF) < LOCK_RANGE
    local lock = held and math.min(1, player.lock + dt / LOCK_SECONDS) or math.max(0, player.lock - 2 * dt)
    if lock == 1 and player.lock < 1 then
        umg.audio.play("lock", { volume = 0.5 })
    end
    player.lock = lock
end

local function boost(ship, wanted, dt)
    local player = ship.Player
    player.drained = player.energy == 0 or player.drained and player.energy < 0.3
    if wanted and not player.drained then
        ship.Flight.throttle, player.energy = BOOST, math.max(0, player.energy - dt / BOOST_SECONDS)
    else
        player.energy = math.min(1, player.energy + dt / RECHARGE_SECONDS)
    end
end

---Braking tightens a turn, which is how to get behind someone.
local function corner(ship)
    local flight = ship.Flight
    flight.turnRate = ship:getEntityType().Flight.turnRate * (flight.throttle < 1 and BRAKING_TURN or 1)
end

local function recover(ship, dt)
    local player, parts = ship.Player, ship.Parts
    player.reload = math.max(0, player.reload - dt)
    player.missiles = math.min(weapons.MISSILES, player.missiles + dt / REARM_SECONDS)
    if umg.getWorldTime() - (ship.lastHit or 0) < MEND_AFTER_SECONDS then
        return
    end
    for at, def in ipairs(parts.defs) do
        if not parts.destroyed[at] then
            parts.hp[at] = math.min(def.maxHp, parts.hp[at] + MEND_PER_SECOND * dt)
        end
    end
end

---Flies as a raider would, and saves its missiles for the ships that threaten the cargo.
local function autopilot(ship, dt)
    pilots.fly(ship, dt)
    local target = ship.Guns.target
    if target and (target.Pilot.huntsCargo or ship.Player.missiles == weapons.MISSILES) then
        weapons.launch(ship)
    end
    if target and ship.Pilot.away <= 0 and offNose(ship, target) > 1 then
        ship.Flight.throttle = controls.BRAKE
    end
    return ship.Flight.throttle > 1
end

umg.on("@tick", 30, function(dt)
    local ship = roster.player()
    if not ship then
        umg.audio.stop("engine")
        return
    end
    chooseTarget(ship)
    updateLock(ship, dt)
    boost(ship, (input.isAutopilot() and autopilot or controls.apply)(ship, dt), dt)
    if input.wasPressed("missile") and not weapons.launch(ship) then
        umg.audio.play("lock", { volume = 0.3, pitch = 0.4 })
    end
    corner(ship)
    recover(ship, dt)
    local vx, vy, vz = ships.velocity(ship)
    local pace = math.sqrt(vx * vx + vy * vy + vz * vz) / ship.Flight.speed
    umg.audio.play("engine", { loop = true, volume = 0.15 + 0.15 * pace, pitch = 0.6 + 0.4 * pace })
end)
