-- A camera that follows an entity, and shakes.
local graphics = umg.graphics

---The camera follows this entity, or the point that is ox and oy from it.
components.define("cameraTarget", {
    lag = { "number", default = 0.1, min = 0, description = "Seconds that the camera trails behind." },
    ox = { "number", default = 0 },
    oy = { "number", default = 0 },
})

local targets = umg.group("cameraTarget", "x", "y")

local function follow(target, dt)
    local options = target.cameraTarget
    local goalX, goalY = target.x + options.ox, target.y + options.oy
    local x, y, zoom = graphics.getCamera()
    local width, height = graphics.getDimensions()
    local outOfView = math.abs(goalX - x) * zoom > width / 2 or math.abs(goalY - y) * zoom > height / 2
    local firstTick = umg.getWorldTime() <= dt
    local share = (outOfView or firstTick) and 1 or 1 - math.exp(-dt / options.lag)
    graphics.setCamera(x + (goalX - x) * share, y + (goalY - y) * share)
end

-- After everything has moved.
umg.on("@tick", 1000, function(dt)
    if #targets > 0 then
        follow(targets[1], dt)
    end
end)

-- A shake is only for show, so it does not move the pointer in the world.
local shake = { strength = 0, start = 0, seconds = 1 }

local function shakeLeft(now)
    return shake.strength * math.clamp(1 - (now - shake.start) / shake.seconds, 0, 1) ^ 2
end

---The camera helpers of the base mod.
---@class base.Camera
local camera = {}

---Shakes the picture, unless a stronger shake is under way.
---@param strength number How far it moves at first, in units of the view.
---@param seconds number? How long it takes to settle; 0.3 by default.
function camera.shake(strength, seconds)
    seconds = seconds or 0.3
    if type(strength) ~= "number" or type(seconds) ~= "number" or strength ~= strength or seconds ~= seconds or seconds <= 0 then
        error("base.camera.shake: give a strength and a number of seconds above 0, as in shake(8, 0.3)", 2)
    end
    local now = graphics.getTime()
    if strength >= shakeLeft(now) then
        shake.strength = math.min(strength, 1000)
        shake.start = now
        shake.seconds = seconds
    end
end

---Returns how far the picture is shaken at the moment that is being drawn.
---@return number x
---@return number y
function camera.getShake()
    local now = graphics.getTime()
    local reach = shakeLeft(now)
    return reach * math.sin(now * 97), reach * math.cos(now * 71)
end

---What the base mod offers to others.
---@class base
---@field camera base.Camera
local base = { camera = camera }
umg.expose("base", base)

return camera
