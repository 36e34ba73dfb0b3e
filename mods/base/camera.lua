-- A camera that follows an entity, and shakes.
local graphics = umg.graphics

---The camera follows this entity, or the point that is ox and oy from it.
components.define("cameraTarget", {
    lag = { "number", default = 0.1, min = 0, description = "Seconds that the camera trails behind." },
    ox = { "number", default = 0 },
    oy = { "number", default = 0 },
})

local targets = umg.group("cameraTarget", "x", "y")

local function goalOf(target)
    local options = target.cameraTarget
    return target.x + options.ox, target.y + options.oy
end

local function follow(screen, goalX, goalY, lag, dt)
    local x, y, zoom = screen.getCamera()
    local width, height = screen.getViewSize()
    local outOfView = math.abs(goalX - x) * zoom > width / 2 or math.abs(goalY - y) * zoom > height / 2
    local firstTick = umg.getWorldTime() <= dt
    local share = (outOfView or firstTick) and 1 or 1 - math.exp(-dt / lag)
    screen.setCamera(x + (goalX - x) * share, y + (goalY - y) * share)
    return share
end

-- The share of the view that players who are framed together may spread over.
local FRAME = 0.7
-- The zoom that the game chose, and the one that framing last left in its place.
local zooms = {}

local function fit(screen, spanX, spanY, share)
    local x, y, zoom = screen.getCamera()
    if zoom ~= zooms.framed then
        zooms.chosen = zoom
    end
    local width, height = screen.getViewSize()
    local goal = math.min(zooms.chosen, FRAME * width / spanX, FRAME * height / spanY)
    zooms.framed = math.max((zooms.framed or zoom) * (1 - share) + goal * share, 1e-6)
    if math.abs(zooms.framed - goal) < goal * 1e-4 then
        zooms.framed = goal
    end
    screen.setCamera(x, y, zooms.framed)
end

-- Keeps every target of a list in view, and zooms out if it must.
local function frame(screen, list, dt)
    local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
    for _, target in ipairs(list) do
        local x, y = goalOf(target)
        left, right = math.min(left, x), math.max(right, x)
        top, bottom = math.min(top, y), math.max(bottom, y)
    end
    local share = follow(screen, (left + right) / 2, (top + bottom) / 2, list[1].cameraTarget.lag, dt)
    if #list > 1 or zooms.framed then
        fit(screen, right - left, bottom - top, share)
    end
end

local function followOne(screen, target, dt)
    local x, y = goalOf(target)
    follow(screen, x, y, target.cameraTarget.lag, dt)
end

-- A screen whose players have no target watches one that is nobody's, or else another player's.
local function followPlayers(dt)
    local own = {}
    for i = #targets, 1, -1 do
        own[targets[i].player or 0] = targets[i]
    end
    local spare, shared = own[0] or targets[1], {}
    for _, id in ipairs(umg.getPlayers()) do
        if umg.player(id).isRemote() then
            followOne(umg.player(id), own[id] or spare, dt)
        else
            shared[#shared + 1] = own[id]
        end
    end
    shared[1] = shared[1] or spare
    frame(umg.player(1), shared, dt)
end

local function followTargets(dt)
    if #targets == 0 then
        return
    end
    if umg.getMaxPlayers() then
        followPlayers(dt)
    else
        followOne(umg.player(1), targets[1], dt)
    end
end

-- After everything has moved.
umg.on("@tick", 1000, followTargets)

-- A shake is only for show, so it does not move the pointer in the world.
local shake = { strength = 0, start = 0, seconds = 1 }

local function shakeLeft(now)
    return shake.strength * math.clamp(1 - (now - shake.start) / shake.seconds, 0, 1) ^ 2
end

---The camera helpers of the base mod.
---@class base.Camera
local camera = {}

---Puts the camera on its target at once, as after a teleport, or while the game is paused.
function camera.snap()
    followTargets(math.huge)
end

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
    local reach = shakeLeft(now) * (graphics.isCalm() and 0.15 or 1)
    return reach * math.sin(now * 97), reach * math.cos(now * 71)
end

---What the base mod offers to others.
---@class base
---@field camera base.Camera
local base = { camera = camera }
umg.expose("base", base)

return camera
