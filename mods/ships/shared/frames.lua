-- Going between a ship's own frame and the world's.

local sqrt, sin, cos = math.sqrt, math.sin, math.cos

---A place and a rotation: a Transform6DOF, or a plain table with all of its fields.
---@alias ships.Pose { x: number, y: number, z: number, qx: number, qy: number, qz: number, qw: number }

local function rotate(qx, qy, qz, qw, x, y, z)
    local k = 2 / (qx * qx + qy * qy + qz * qz + qw * qw)
    local tx, ty, tz = k * (qy * z - qz * y), k * (qz * x - qx * z), k * (qx * y - qy * x)
    return x + qw * tx + qy * tz - qz * ty, y + qw * ty + qz * tx - qx * tz, z + qw * tz + qx * ty - qy * tx
end

---Turns a direction from a pose's own frame into the world's. `0, 0, 1` gives where the nose points.
---@param pose ships.Pose
---@param x number
---@param y number
---@param z number
---@return number x, number y, number z
function ships.toWorldDirection(pose, x, y, z)
    return rotate(pose.qx, pose.qy, pose.qz, pose.qw, x, y, z)
end

---Returns where a point in a pose's own frame, such as a muzzle, is in the world.
---@param pose ships.Pose
---@param x number
---@param y number
---@param z number
---@return number x, number y, number z
function ships.toWorld(pose, x, y, z)
    x, y, z = rotate(pose.qx, pose.qy, pose.qz, pose.qw, x, y, z)
    return pose.x + x, pose.y + y, pose.z + z
end

---Returns how far a point of the world is to the right of a pose, above it and ahead of it.
---@param pose ships.Pose
---@param x number
---@param y number
---@param z number
---@return number right, number up, number ahead
function ships.toLocal(pose, x, y, z)
    return rotate(pose.qx, pose.qy, pose.qz, -pose.qw, x - pose.x, y - pose.y, z - pose.z)
end

---Returns the distance between two poses.
---@param a ships.Pose
---@param b ships.Pose
---@return number
function ships.distance(a, b)
    local x, y, z = a.x - b.x, a.y - b.y, a.z - b.z
    return sqrt(x * x + y * y + z * z)
end

---Turns a pose about its own axes, in radians.
---@param pose ships.Pose
---@param pitch number lifts the nose
---@param yaw number swings the nose to the right
---@param roll number dips the right wing
function ships.turn(pose, pitch, yaw, roll)
    local angle = sqrt(pitch * pitch + yaw * yaw + roll * roll)
    if angle == 0 then
        return
    end
    local k = sin(angle / 2) / angle
    local bx, by, bz, bw = -pitch * k, yaw * k, -roll * k, cos(angle / 2)
    local ax, ay, az, aw = pose.qx, pose.qy, pose.qz, pose.qw
    local unit = 1 / sqrt(ax * ax + ay * ay + az * az + aw * aw)
    pose.qx = (aw * bx + ax * bw + ay * bz - az * by) * unit
    pose.qy = (aw * by + ay * bw + az * bx - ax * bz) * unit
    pose.qz = (aw * bz + az * bw + ax * by - ay * bx) * unit
    pose.qw = (aw * bw - ax * bx - ay * by - az * bz) * unit
end

---Returns a plain copy of a pose.
---@param pose ships.Pose
---@return ships.Pose
function ships.copyPose(pose)
    return { x = pose.x, y = pose.y, z = pose.z, qx = pose.qx, qy = pose.qy, qz = pose.qz, qw = pose.qw }
end
