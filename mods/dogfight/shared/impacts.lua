-- What follows when something is hit, loses a part, dies or is flown into.

local camera, effects = require("shared.camera"), require("shared.effects")
local mission = require("shared.mission")
local pilots = require("shared.pilots")
local roster = require("shared.roster")

local PART_BOUNTY = 25
local BUMP_DAMAGE = 25
local BUMP_MARGIN = 3
local BOUNCE = 60
local LOSSES = {
    leftWing = "Left wing lost", rightWing = "Right wing lost", engines = "Engines lost",
    container1 = "Container 1 lost", container2 = "Container 2 lost", container3 = "Container 3 lost",
}

local function hurt(ship, shake)
    ship.lastHit = umg.getWorldTime()
    if ship.Player then
        camera.shake(shake)
        umg.audio.play("clang", { volume = 0.8, pitch = 0.85 + 0.3 * math.random() })
    end
end

umg.on("partHit", function(ship, _, round)
    local missile = round.Missile
    local owner = (missile or round.Bullet).owner
    effects.blast(missile and "fire" or "spark", round.Transform6DOF, missile and 10 or ship.Player and 1.2 or 3.5, ship, 1)
    if missile then
        effects.sound("burst", round.Transform6DOF)
    end
    if not ship.team then
        return
    end
    hurt(ship, 0.35)
    if owner and owner.Player then
        umg.storage.mission.lastStrike = umg.getWorldTime()
        umg.audio.play("strike", { volume = 0.45, pitch = 0.9 + 0.2 * math.random() })
        if ship.Pilot and not ship.Pilot.huntsCargo and math.random(5) == 1 then
            pilots.breakAway(ship, 1.5)
        end
    end
end)

umg.on(ships.PartsEvents.DESTROYED, function(loss)
    local ship = assert(umg.getEntity(loss.entityId))
    local def = roster.part(ship, loss.part)
    effects.blast("fire", loss, (ship.Player and 1 or 4) + 1.2 * math.min(def.hx, def.hz), ship)
    if not ship:isDeleted() and not ships.hasLost(ship, "body") and not ships.hasLost(ship, "cockpit") then
        effects.sound("burst", loss)
        if ship.enemy then
            mission.score(PART_BOUNTY)
        elseif LOSSES[loss.part] then
            mission.warn(ship.Player and LOSSES[loss.part] or ship.title .. ": " .. LOSSES[loss.part])
        end
    end
end)

umg.on("died", { with = { "Parts", "Transform6DOF" } }, function(ship)
    local pose, radius = ship.Transform6DOF, roster.radius(ship)
    effects.blast("fire", pose, 12 + 1.4 * radius, ship)
    effects.sound("explosion", pose, 1.6)
    camera.shake(math.min(1, 5 * radius / (1 + ships.distance(pose, umg.storage.camera.now))))
    mission.score(ship.bounty or 0)
end)

---Returns the way out of a box by its nearest face, if a point is within the margin of it.
local function wayOut(def, x, y, z)
    x, y, z = x - def.cx, y - def.cy, z - def.cz
    local inX, inY, inZ = def.hx - math.abs(x), def.hy - math.abs(y), def.hz - math.abs(z)
    local depth = math.min(inX, inY, inZ)
    if depth + BUMP_MARGIN <= 0 then
        return nil
    elseif depth == inX then
        return depth + BUMP_MARGIN, x < 0 and -1 or 1, 0, 0
    elseif depth == inY then
        return depth + BUMP_MARGIN, 0, y < 0 and -1 or 1, 0
    end
    return depth + BUMP_MARGIN, 0, 0, z < 0 and -1 or 1
end

local function bounce(ship, depth, x, y, z)
    local pose = ship.Transform6DOF
    local motion = ship.Motion6DOF
    local now = umg.getWorldTime()
    pose.x, pose.y, pose.z = pose.x + x * depth, pose.y + y * depth, pose.z + z * depth
    local push = math.max(0, BOUNCE - (motion.vx * x + motion.vy * y + motion.vz * z))
    motion.vx, motion.vy, motion.vz = motion.vx + x * push, motion.vy + y * push, motion.vz + z * push
    if now - ship.Player.bumped > 1 then
        ship.Player.bumped = now
        effects.blast("spark", pose, 5, ship)
        hurt(ship, 1)
        ships.damagePart(ship, "body", BUMP_DAMAGE)
    end
end

local function collide(ship, obstacle)
    local at, frame = ship.Transform6DOF, obstacle.Transform6DOF
    local x, y, z = ships.toLocal(frame, at.x, at.y, at.z)
    for i, def in ipairs(obstacle.Parts.defs) do
        local depth, outX, outY, outZ = wayOut(def, x, y, z)
        if depth and not obstacle.Parts.destroyed[i] then
            return bounce(ship, depth, ships.toWorldDirection(frame, outX, outY, outZ))
        end
    end
end

local obstacles = umg.group("obstacle", "Parts", "Transform6DOF")

umg.on("@tick", 45, function()
    local ship = roster.player()
    for _, obstacle in ipairs(obstacles) do
        if ship and ships.distance(ship.Transform6DOF, obstacle.Transform6DOF) < 1.5 * roster.radius(obstacle) then
            collide(ship, obstacle)
        end
    end
end)
