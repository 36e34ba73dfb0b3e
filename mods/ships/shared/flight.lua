-- How ships move, and how lost parts spoil their handling.

local sqrt, atan2, min, max = math.sqrt, math.atan2, math.min, math.max

local FLIGHT_ORDER, MOTION_ORDER = 41, 42
-- How quickly spin and velocity follow the controls, in shares of the gap each second.
local SPIN_RESPONSE, THRUST_RESPONSE = 7, 3
local AGILITY_PER_WING = 0.25
local LIST_PER_WING = 0.15
local THRUST_WITHOUT_ENGINES = 0.4

local function number(description)
    return { "number", default = 0, description = description }
end

local function stick(description)
    return { "number", default = 0, min = -1, max = 1, description = description }
end

components.define("Motion6DOF", {
    vx = number("The velocity, in the world's frame."),
    vy = number("The velocity, in the world's frame."),
    vz = number("The velocity, in the world's frame."),
    pitch = number("Radians a second that the nose lifts."),
    yaw = number("Radians a second that the nose swings right."),
    roll = number("Radians a second that the right wing dips."),
})

components.define("Flight", {
    speed = { "number", default = 60, min = 0, description = "The speed at a throttle of 1." },
    turnRate = { "number", default = 1.2, min = 0, description = "Radians a second at full pitch or yaw; roll is twice that." },
    throttle = { "number", default = 1, description = "Multiplies speed." },
    pitch = stick("1 lifts the nose."),
    yaw = stick("1 swings the nose right."),
    roll = stick("1 dips the right wing."),
    slideX = stick("1 slides right, at half of speed."),
    slideY = stick("1 slides up, at half of speed."),
})

components.project("Flight", "Motion6DOF")

---Whether a ship had a part of this name and has lost it.
---@param ship umg.Entity
---@param part string
---@return boolean
function ships.hasLost(ship, part)
    local parts = ship.Parts
    local at = parts and parts:indexOf(part)
    return at ~= nil and parts.destroyed[at]
end

---Says how a ship flies with the parts that it has left.
---@param ship umg.Entity
---@return number agility multiplies its turns
---@return number thrust multiplies its speed
---@return number list is added to its roll, toward a missing wing
function ships.handling(ship)
    local left = ships.hasLost(ship, "leftWing") and 1 or 0
    local right = ships.hasLost(ship, "rightWing") and 1 or 0
    local thrust = ships.hasLost(ship, "engines") and THRUST_WITHOUT_ENGINES or 1
    return 1 - AGILITY_PER_WING * (left + right), thrust, LIST_PER_WING * (right - left)
end

---Returns the velocity of a ship, a round or a piece of debris.
---@param ent umg.Entity
---@return number vx, number vy, number vz
function ships.velocity(ent)
    local motion = ent.Motion6DOF or ent.Bullet or ent.Missile
    if not motion then
        return 0, 0, 0
    end
    return motion.vx, motion.vy, motion.vz
end

local function deflect(angle)
    return max(-1, min(1, 4 * angle))
end

---Sets a ship's Flight controls to turn it toward a point, banking as it goes.
---@param ship umg.Entity
---@param x number
---@param y number
---@param z number
---@return number angle how far the point is off its nose, in radians
function ships.steerToward(ship, x, y, z)
    local right, up, ahead = ships.toLocal(ship.Transform6DOF, x, y, z)
    local flight, aside = ship.Flight, sqrt(right * right + up * up)
    local angle = atan2(aside, ahead)
    if aside == 0 then -- dead ahead, or dead astern where any way will do
        right, up, aside = 0, 1, 1
    end
    local pull = deflect(angle) / aside
    flight.pitch, flight.yaw = max(-1, min(1, up * pull)), max(-1, min(1, right * pull))
    flight.roll = 0.5 * flight.yaw
    return angle
end

---Returns where to aim so that a round fired from a pose meets a target that holds its course.
---@param from ships.Pose
---@param target umg.Entity
---@param speed number the round's
---@return number x, number y, number z
function ships.leadPoint(from, target, speed)
    local at = target.Transform6DOF
    local vx, vy, vz = ships.velocity(target)
    local x, y, z = at.x - from.x, at.y - from.y, at.z - from.z
    local excess, closing = speed * speed - (vx * vx + vy * vy + vz * vz), x * vx + y * vy + z * vz
    if excess <= 0 then -- it can outrun the round
        return at.x, at.y, at.z
    end
    local time = (closing + sqrt(closing * closing + excess * (x * x + y * y + z * z))) / excess
    return at.x + vx * time, at.y + vy * time, at.z + vz * time
end

local function fly(ship, dt)
    local flight, motion = ship.Flight, ship.Motion6DOF
    local agility, thrust, list = ships.handling(ship)
    local rate, share = flight.turnRate, SPIN_RESPONSE * dt
    motion.pitch = motion.pitch + (flight.pitch * agility * rate - motion.pitch) * share
    motion.yaw = motion.yaw + (flight.yaw * agility * rate - motion.yaw) * share
    motion.roll = motion.roll + ((flight.roll * agility + list) * 2 * rate - motion.roll) * share

    local speed = flight.speed * thrust
    local vx, vy, vz = ships.toWorldDirection(ship.Transform6DOF,
        flight.slideX * speed / 2, flight.slideY * speed / 2, flight.throttle * speed)
    share = THRUST_RESPONSE * dt
    motion.vx = motion.vx + (vx - motion.vx) * share
    motion.vy = motion.vy + (vy - motion.vy) * share
    motion.vz = motion.vz + (vz - motion.vz) * share
end

local flying = umg.group("Flight", "Motion6DOF", "Transform6DOF")
local moving = umg.group("Motion6DOF", "Transform6DOF")

umg.on("@tick", FLIGHT_ORDER, function(dt)
    for _, ship in ipairs(flying) do
        fly(ship, dt)
    end
end)

umg.on("@tick", MOTION_ORDER, function(dt)
    for _, ent in ipairs(moving) do
        local pose, motion = ent.Transform6DOF, ent.Motion6DOF
        pose.x, pose.y, pose.z = pose.x + motion.vx * dt, pose.y + motion.vy * dt, pose.z + motion.vz * dt
        ships.turn(pose, motion.pitch * dt, motion.yaw * dt, motion.roll * dt)
    end
end)
