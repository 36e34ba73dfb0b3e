-- How raiders fly, and the autopilot too: make a pass, break away, and come round again.

local roster, weapons = require("shared.roster"), require("shared.weapons")

local pilots = {}

local BREAK_DISTANCE, LOOK_AHEAD_SECONDS = 40, 1.2

local obstacles = umg.group("obstacle", "Parts", "Transform6DOF")

---Sends a ship off to one side for a while.
function pilots.breakAway(ship, seconds)
    local pilot, around = ship.Pilot, 2 * math.pi * math.random()
    pilot.away, pilot.patience = seconds, 5 + 5 * math.random()
    pilot.x, pilot.y, pilot.z = ships.toWorld(ship.Transform6DOF, 400 * math.cos(around), 400 * math.sin(around), 300)
end

local function headedForObstacle(ship)
    local reach = ship.Flight.speed * LOOK_AHEAD_SECONDS
    for _, obstacle in ipairs(obstacles) do
        local at, radius = obstacle.Transform6DOF, roster.radius(obstacle)
        local right, up, ahead = ships.toLocal(ship.Transform6DOF, at.x, at.y, at.z)
        local inTheWay = obstacle ~= ship and obstacle ~= ship.Guns.target and ahead > 0 and ahead < reach + radius
        if inTheWay and right * right + up * up < radius * radius then
            return true
        end
    end
    return false
end

local function attack(ship, dt)
    local pilot, guns, flight = ship.Pilot, ship.Guns, ship.Flight
    local distance = ships.distance(ship.Transform6DOF, guns.target.Transform6DOF)
    local x, y, z = weapons.aimPoint(ship)
    local angle = ships.steerToward(ship, x, y, z)
    guns.trigger = angle < guns.cone and distance < 0.85 * weapons.RANGE
    flight.throttle = distance > 1.5 * weapons.RANGE and 1.4 or 1
    if distance < weapons.RANGE and not pilot.huntsCargo then
        pilot.patience = pilot.patience - dt
    end
    local tooClose = distance < BREAK_DISTANCE + roster.radius(guns.target) + roster.radius(ship) and angle < 1
    if tooClose or pilot.patience <= 0 then
        pilots.breakAway(ship, (2 + 1.5 * math.random()) / flight.turnRate + 3 * roster.radius(guns.target) / flight.speed)
    end
end

---Flies a ship against the target of its guns.
function pilots.fly(ship, dt)
    local pilot, flight = ship.Pilot, ship.Flight
    ship.Guns.trigger, flight.throttle = false, 1
    if pilot.away > 0 then
        pilot.away = pilot.away - dt
        ships.steerToward(ship, pilot.x, pilot.y, pilot.z)
    elseif math.random(10) == 1 and headedForObstacle(ship) then -- a glance now and then is enough
        pilots.breakAway(ship, 1.2 / flight.turnRate)
    elseif ship.Guns.target then
        attack(ship, dt)
    else
        flight.pitch, flight.yaw, flight.roll = 0, 0.1, 0
    end
end

local function chooseTarget(raider)
    local guns, cargo = raider.Guns, roster.cargo()
    if raider.Pilot.huntsCargo and #cargo > 0 then
        guns.target, guns.part = roster.freighter(), cargo[1]
    else
        guns.target, guns.part = roster.player(), nil
    end
end

local raiders = umg.group("enemy", "Pilot", "Flight", "Guns")

umg.on("@tick", 30, function(dt)
    for _, raider in ipairs(raiders) do
        chooseTarget(raider)
        pilots.fly(raider, dt)
    end
end)

return pilots
