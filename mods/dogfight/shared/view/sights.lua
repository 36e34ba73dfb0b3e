-- The part of the HUD that lies over the fight: the sights, markers and arrows.

local camera = require("shared.camera")
local controls = require("shared.controls")
local palette = require("shared.view.palette")
local mission = require("shared.mission")
local roster = require("shared.roster")
local weapons = require("shared.weapons")
local g = umg.graphics

local SIGHTS_DISTANCE, STRIKE_SECONDS = 200, 0.15
local CORNERS = { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } }

local function brackets(x, y, half)
    local arm = math.min(9, half / 2)
    for _, corner in ipairs(CORNERS) do
        local cx, cy = x + corner[1] * half, y + corner[2] * half
        g.line(cx - corner[1] * arm, cy, cx, cy, cx, cy - corner[2] * arm)
    end
end

---Points from a ring round the middle of the view to something that is outside it.
local function arrow(x, y, width, height, size)
    local angle = math.atan2(y - height / 2, x - width / 2)
    g.push()
    g.translate(width / 2 + 0.42 * height * math.cos(angle), height / 2 + 0.34 * height * math.sin(angle))
    g.rotate(angle)
    g.polygon("fill", size, 0, -0.6 * size, 0.7 * size, -0.2 * size, 0, -0.6 * size, -0.7 * size)
    g.pop()
end

---Returns where a ship is in the view and how large, or draws an arrow to it and returns nothing.
local function locate(eye, ship, width, height, arrowSize)
    local at = ships.shownPose(ship)
    local x, y, scale = g.project3d(eye, at.x, at.y, at.z)
    if scale > 0 and x > 0 and x < width and y > 0 and y < height then
        return x, y, math.clamp(1.2 * roster.radius(ship) * scale, 13, 80)
    end
    arrow(x, y, width, height, arrowSize)
end

local function drawLock(player, x, y, half)
    local lock = player.Player.lock
    if lock > 0 then
        g.setColor(palette.gold, lock == 1 and 1 or 0.6)
        g.arc("line", x, y, half * (1.45 + 0.8 * (1 - lock)), -math.pi / 2, (2 * lock - 0.5) * math.pi)
    end
    if lock == 1 then
        g.print("LOCK", x, y - 1.45 * half - 18, { size = 12, font = "bold", align = "center" })
    end
end

local function drawLead(eye, player, fromX, fromY)
    local aimX, aimY, aimZ, angle = weapons.aimPoint(player)
    local x, y, scale = g.project3d(eye, aimX, aimY, aimZ)
    if scale > 0 then
        g.setColor(palette.text, 0.3)
        g.line(fromX, fromY, x, y)
        g.setColor(angle < player.Guns.cone and palette.friend or palette.text)
        g.polygon("line", x - 6, y, x, y - 6, x + 6, y, x, y + 6)
    end
end

local function markEnemy(eye, player, enemy, width, height)
    local chosen = enemy == player.Guns.target
    g.setColor(enemy.Pilot.huntsCargo and palette.breaker or palette.enemy, chosen and 1 or 0.6)
    g.setLineWidth(chosen and 2 or 1.2)
    local x, y, half = locate(eye, enemy, width, height, chosen and 17 or 9)
    if not x then
        return
    end
    brackets(x, y, half)
    if chosen then
        local distance = ships.distance(player.Transform6DOF, enemy.Transform6DOF)
        g.print(("%d m"):format(distance), x, y + 1.45 * half + 4, { size = 12, font = "mono", align = "center" })
        g.setLineWidth(1.5)
        drawLock(player, x, y, half)
        if distance < 1.2 * weapons.RANGE then
            drawLead(eye, player, x, y)
        end
    end
end

local function drawCrosshair(eye, player)
    local x, y = g.project3d(eye, ships.toWorld(ships.shownPose(player), 0, 0, SIGHTS_DISTANCE))
    g.setColor(palette.friend, 0.85)
    g.setLineWidth(1.5)
    g.circle("fill", x, y, 1.5)
    g.arc("line", x, y, 22, -0.6, 0.6)
    g.arc("line", x, y, 22, math.pi - 0.6, math.pi + 0.6)
    if g.getTime() - (umg.storage.mission.lastStrike or -1) < STRIKE_SECONDS then
        g.setColor(1, 1, 1)
        for _, corner in ipairs(CORNERS) do
            g.line(x + 7 * corner[1], y + 7 * corner[2], x + 14 * corner[1], y + 14 * corner[2])
        end
    end
end

umg.on("drawHud", function(width, height)
    local eye = camera.shown()
    local player = roster.player()
    local freighter = roster.freighter()
    if not player or mission.isOver() then
        return
    end
    if freighter then
        g.setColor(palette.friend, 0.7)
        locate(eye, freighter, width, height, 9)
    end
    for _, enemy in ipairs(roster.enemies) do
        markEnemy(eye, player, enemy, width, height)
    end
    drawCrosshair(eye, player)
    if umg.storage.mouse.steers then
        g.setColor(palette.text, 0.12)
        g.circle("line", width / 2, height / 2, controls.MOUSE_REACH * height)
    end
end)
