-- Flashes, trails and sounds. The view draws each from its age alone.

local effects = { WAKE_SECONDS = 0.9 }

local SPANS = { fire = 1.3, spark = 0.35, ember = 0.6, warp = 0.9 }
local EARSHOT = 700

---Plays a sound from a place, as the camera would hear it.
function effects.sound(name, at, volume)
    local right, up, ahead = ships.toLocal(umg.storage.camera.now, at.x, at.y, at.z)
    local distance = math.sqrt(right * right + up * up + ahead * ahead)
    if distance < EARSHOT then
        umg.audio.play(name, {
            volume = (volume or 1) * (1 - distance / EARSHOT) ^ 2,
            pan = 0.8 * right / (distance + 20),
            pitch = 0.92 + 0.16 * math.random(),
        })
    end
end

---Makes a burst of light at a place, which drifts on at some of an entity's speed.
---@param kind "fire"|"spark"|"ember"|"warp"
function effects.blast(kind, at, size, carrier, share)
    local vx, vy, vz = 0, 0, 0
    if carrier then
        vx, vy, vz = ships.velocity(carrier)
    end
    share = share or 0.6
    umg.spawn({
        Transform6DOF = { x = at.x, y = at.y, z = at.z },
        Motion6DOF = { vx = vx * share, vy = vy * share, vz = vz * share },
        Blast = { kind = kind, born = umg.getWorldTime(), span = SPANS[kind], size = size, seed = math.random(1000) },
        lifetime = SPANS[kind],
    })
end

local missiles = umg.group("Missile")
local wrecked = umg.group("Flight", "lastHit")
local debris = umg.group("Debris", "lifetime")

local function leaveWake(missile, seconds)
    local pose, flight = missile.Transform6DOF, missile.Missile
    umg.spawn({
        Transform6DOF = { x = pose.x, y = pose.y, z = pose.z },
        Wake = { born = umg.getWorldTime(), dx = -flight.vx * seconds, dy = -flight.vy * seconds, dz = -flight.vz * seconds },
        lifetime = effects.WAKE_SECONDS,
    })
end

---Lets the stump of each lost part burn.
local function smoulder(ship)
    local parts = ship.Parts
    for at, lost in ipairs(parts.destroyed) do
        if lost then
            local def = parts.defs[at]
            local x, y, z = ships.toWorld(ship.Transform6DOF, 0.45 * def.cx, 0.8 * def.cy, 0.8 * def.cz)
            effects.blast("ember", { x = x, y = y, z = z }, 0.6 + 0.3 * math.min(def.hx, def.hz), ship, 0.7)
        end
    end
end

umg.on("@tick", 80, function(dt)
    local tick = math.floor(umg.getWorldTime() / dt + 0.5)
    if tick % 2 == 0 then
        for _, missile in ipairs(missiles) do
            leaveWake(missile, 2 * dt)
        end
    end
    if tick % 5 == 0 then
        for _, ship in ipairs(wrecked) do
            smoulder(ship)
        end
    end
    for _, piece in ipairs(debris) do
        if piece.lifetime > 6.5 and tick % 8 == 0 then
            effects.blast("ember", piece.Transform6DOF, 1.6, piece)
        elseif piece.lifetime < 0.1 then
            effects.blast("fire", piece.Transform6DOF, 4, piece)
            piece:delete()
        end
    end
end)

return effects
