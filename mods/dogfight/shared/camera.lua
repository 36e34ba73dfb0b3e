-- The chase camera. It trails the player's turns a little, so that they can be felt.

local roster = require("shared.roster")

local camera = {}

local FOLLOW = 11
local HEIGHT = 7
local DISTANCE = 27
local FOV = 0.95
local FIELDS = { "x", "y", "z", "qx", "qy", "qz", "qw", "fov" }

---@return table
local function viewFrom(ship, fov)
    local pose = ship.Transform6DOF
    return { x = pose.x, y = pose.y, z = pose.z, qx = pose.qx, qy = pose.qy, qz = pose.qz, qw = pose.qw, fov = fov }
end

---Puts the camera behind a ship at once.
function camera.cut(ship)
    local now = viewFrom(ship, FOV)
    now.x, now.y, now.z = ships.toWorld(now, 0, HEIGHT, -DISTANCE)
    umg.storage.camera = { now = now, before = now, shake = 0 }
end

---@param strength number from 0 to 1
function camera.shake(strength)
    local state = umg.storage.camera
    state.shake = math.max(state.shake, strength)
end

local function blend(from, to, share)
    local pose = {}
    for _, field in ipairs(FIELDS) do
        pose[field] = from[field] + (to[field] - from[field]) * share
    end
    return pose
end

---Returns the camera for the frame that is being drawn.
function camera.shown()
    local state, time = umg.storage.camera, umg.graphics.getTime()
    local pose = blend(state.before, state.now, 1 + 60 * (time - umg.getWorldTime()))
    local wobble = 0.03 * state.shake
    ships.turn(pose, wobble * math.sin(61 * time), wobble * math.sin(47 * time), wobble * math.sin(37 * time))
    return pose
end

local function chase(from, ship, dt)
    local pose = ship.Transform6DOF
    local vx, vy, vz = ships.velocity(ship)
    local pace = math.sqrt(vx * vx + vy * vy + vz * vz) / ship.Flight.speed - 1
    local now = blend(from, viewFrom(ship, FOV + 0.17 * pace), FOLLOW * dt)
    local x, y, z = ships.toWorldDirection(now, 0, HEIGHT, -DISTANCE - 1.5 * pace)
    now.x, now.y, now.z = pose.x + x, pose.y + y, pose.z + z
    return now
end

local function backAway(from, dt)
    local now = blend(from, from, 0)
    now.x, now.y, now.z = ships.toWorld(from, 0, 0, -10 * dt)
    ships.turn(now, 0, 0, 0.05 * dt)
    return now
end

umg.on("@tick", 90, function(dt)
    local state, ship = umg.storage.camera, roster.player()
    state.before, state.now = state.now, ship and chase(state.now, ship, dt) or backAway(state.now, dt)
    state.shake = math.max(0, state.shake - 2 * dt)
end)

return camera
