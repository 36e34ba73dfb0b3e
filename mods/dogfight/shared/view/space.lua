-- Draws the fight itself.

local camera, effects = require("shared.camera"), require("shared.effects")
local roster = require("shared.roster")
local shapes = require("shared.art.shapes")
local sky = require("shared.art.sky")
local drawBlast = require("shared.view.blasts")
local g = umg.graphics

local DUST_REACH, FLASH_SECONDS = 70, 0.12

local models, flying = umg.group("Model", "Transform6DOF"), umg.group("enemy", "Flight")
local bullets, missiles = umg.group("Bullet"), umg.group("Missile")
local blasts, wakes = umg.group("Blast"), umg.group("Wake")

local motes, roll = {}, shapes.dice(1618)
for i = 1, 150 do
    motes[i] = { 2 * DUST_REACH * roll(), 2 * DUST_REACH * roll(), 2 * DUST_REACH * roll() }
end

---Streaks of dust give a sense of speed. They repeat in every direction, so there are always some nearby.
local function drawDust(eye, ship)
    local vx, vy, vz = ships.velocity(ship)
    local cx, cy, cz = ships.toWorld(eye, 0, 0, 0.7 * DUST_REACH)
    local side, seconds = 2 * DUST_REACH, 0.0006 * math.sqrt(vx * vx + vy * vy + vz * vz) + 0.02
    for _, mote in ipairs(motes) do
        local x, y, z = (mote[1] - cx) % side - DUST_REACH, (mote[2] - cy) % side - DUST_REACH, (mote[3] - cz) % side - DUST_REACH
        local nearness = 1 - (x * x + y * y + z * z) / DUST_REACH ^ 2
        if nearness > 0 then
            x, y, z = cx + x, cy + y, cz + z
            g.setColor(0.65, 0.8, 1, math.min(0.7, 1.3 * nearness))
            g.beam3d(x, y, z, x + vx * seconds, y + vy * seconds, z + vz * seconds, 0.16, 1)
        end
    end
end

local function drawExhaust(ship, pose, x, z, length, radius)
    if not ships.hasLost(ship, "engines") then
        local fromX, fromY, fromZ = ships.toWorld(pose, x, 0, z)
        local toX, toY, toZ = ships.toWorld(pose, x, 0, z - length)
        g.beam3d(fromX, fromY, fromZ, toX, toY, toZ, radius, 1)
    end
end

local function drawModel(ent, time)
    local pose = ships.shownPose(ent)
    if ent.Player then -- the bank is only for show, and leaves the sights where they are
        ships.turn(pose, 0, 0, 0.33 * ent.Motion6DOF.yaw)
        g.setColor(0.3, 0.65, 1, 0.8)
        local length = (2.6 + 0.3 * math.sin(70 * time)) * ent.Flight.throttle ^ 1.3
        drawExhaust(ent, pose, -0.85, -5.5, length, 0.7)
        drawExhaust(ent, pose, 0.85, -5.5, length, 0.7)
    end
    local flash = ent.lastHit and math.max(0, 1 - (time - ent.lastHit) / FLASH_SECONDS) or 0
    g.setColor(1, 1, 1)
    ships.drawModel(ent, pose, flash * (ent.obstacle and 0.15 or 0.6))
end

local function drawBullet(round)
    local at, bullet = ships.shownPose(round), round.Bullet
    local seconds, radius = 0.05, 1.3
    if bullet.team == "convoy" then
        seconds, radius = 0.035, 0.5
        g.setColor(0.35, 1, 0.85)
    elseif bullet.owner and bullet.owner.Pilot.huntsCargo then
        g.setColor(1, 0.4, 0.95)
    else
        g.setColor(1, 0.35, 0.2)
    end
    local x, y, z = at.x + bullet.vx * seconds, at.y + bullet.vy * seconds, at.z + bullet.vz * seconds
    g.beam3d(x, y, z, at.x, at.y, at.z, radius, 0.8)
    g.glow3d(x, y, z, 2 * radius)
end

local function drawWake(ent, time)
    local at, wake = ent.Transform6DOF, ent.Wake
    local age = math.clamp((time - wake.born) / effects.WAKE_SECONDS, 0, 1)
    g.setColor(1 - 0.4 * age, 0.8, 0.6 + 0.4 * age, 0.8 * (1 - age) ^ 2)
    g.beam3d(at.x, at.y, at.z, at.x + wake.dx, at.y + wake.dy, at.z + wake.dz, 0.5 + 1.8 * age, 0.05)
end

local function drawEverything(eye)
    local time, player = g.getTime(), roster.player()
    if player then
        drawDust(eye, player)
    end
    for _, ent in ipairs(models) do
        drawModel(ent, time)
    end
    g.setColor(1, 0.45, 0.2, 0.55)
    for _, raider in ipairs(flying) do
        local engines = roster.part(raider, "engines")
        drawExhaust(raider, ships.shownPose(raider), 0, engines.cz - engines.hz, 45, engines.hy)
    end
    for _, round in ipairs(bullets) do
        drawBullet(round)
    end
    g.setColor(1, 0.8, 0.5)
    for _, missile in ipairs(missiles) do
        g.glow3d(missile.Transform6DOF.x, missile.Transform6DOF.y, missile.Transform6DOF.z, 3.5)
    end
    for _, ent in ipairs(wakes) do
        drawWake(ent, time)
    end
    for _, ent in ipairs(blasts) do
        drawBlast(ent, time)
    end
end

umg.on("@draw", -10, function()
    local eye = camera.shown()
    sky.draw(eye)
    g.draw3d(eye, function()
        drawEverything(eye)
    end, sky.light)
end)
