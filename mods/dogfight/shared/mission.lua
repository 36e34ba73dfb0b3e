-- The escort from start to finish: waves, refits, winning, losing and starting again.

local camera, effects = require("shared.camera"), require("shared.effects")
local roster, weapons = require("shared.roster"), require("shared.weapons")

local mission = {
    WAVES = {
        { scene = "scenes/scouts.json", hint = "Scouts ahead. Put the sights on the lead marker and fire." },
        { scene = "scenes/breakers.json", hint = "Violet breakers are going for the cargo. Stop them first." },
        { scene = "scenes/pincer.json", hint = "They are coming from both sides, with an ace." },
        { scene = "scenes/corvette.json", hint = "Their corvette is here. Strip its turrets, then break its back." },
    },
}

local FIRST_WAIT = 2
local REFIT_WAIT = 5
local AUTOPILOT_WAIT = 6
local CARGO_BONUS = 1000

local everything = umg.group("Transform6DOF")

local function enter(phase)
    local state = umg.storage.mission
    state.phase, state.since = phase, umg.getWorldTime()
end

local function announce(title, detail)
    umg.storage.mission.banner = { title = title, detail = detail, since = umg.getWorldTime() }
end

function mission.warn(text)
    umg.storage.mission.warning = { text = text, since = umg.getWorldTime() }
    umg.audio.play("alarm", { volume = 0.5 })
end

function mission.score(points)
    local state = umg.storage.mission
    if state.phase ~= "lost" then
        state.score = state.score + points
        umg.storage.best = math.max(umg.storage.best, state.score)
    end
end

local function begin()
    for _, ent in ipairs(everything) do
        ent:delete()
    end
    umg.storage.mission = { wave = 0, score = 0, began = umg.getWorldTime() }
    camera.cut(umg.loadScene("scenes/convoy.json").Kestrel)
    enter("waiting")
    announce("Escort the Meridian", "Keep her cargo in one piece until she can jump.")
end

---A wave's scene has the freighter at its origin.
local function launchWave(freighter)
    local state, origin = umg.storage.mission, freighter.Transform6DOF
    state.wave = state.wave + 1
    for _, ship in pairs(umg.loadScene(mission.WAVES[state.wave].scene)) do
        local pose = ship.Transform6DOF
        pose.x, pose.y, pose.z = pose.x + origin.x, pose.y + origin.y, pose.z + origin.z
        effects.blast("warp", pose, 5 * roster.radius(ship))
    end
    enter("fighting")
    announce(("Wave %d of %d"):format(state.wave, #mission.WAVES), mission.WAVES[state.wave].hint)
    umg.audio.play("warp", { volume = 0.7 })
end

local function refit(player, freighter)
    for at, def in ipairs(freighter.Parts.defs) do
        freighter.Parts.hp[at] = freighter.Parts.destroyed[at] and 0 or def.maxHp
    end
    player.Parts = { defs = player.Parts.defs }
    player.Player.missiles = weapons.MISSILES
    effects.blast("warp", player.Transform6DOF, 9, player, 1)
    enter("waiting")
    announce("Wave cleared", "The Meridian's drones have repaired and rearmed you.")
    umg.audio.play("victory", { volume = 0.4, pitch = 1.5 })
end

local function win(freighter)
    local saved = #roster.cargo()
    mission.score(CARGO_BONUS * saved)
    freighter.obstacle, freighter.Flight.throttle = nil, 4
    enter("won")
    announce("Convoy safe", ("%d of %d containers delivered, for %d points each."):format(saved, #roster.CARGO, CARGO_BONUS))
    umg.audio.play("victory", { volume = 0.7 })
end

local function lose(reason)
    enter("lost")
    announce("Mission failed", reason)
    umg.audio.play("dirge", { volume = 0.7 })
end

local function play(state, elapsed)
    local player, freighter = roster.player(), roster.freighter()
    if not player then
        lose("You were shot down.")
    elseif not freighter then
        lose("The Meridian was destroyed.")
    elseif #roster.cargo() == 0 then
        lose("All of the cargo is gone.")
    elseif state.phase == "waiting" then
        if elapsed >= (state.wave == 0 and FIRST_WAIT or REFIT_WAIT) then
            launchWave(freighter)
        end
    elseif #roster.enemies == 0 and state.wave < #mission.WAVES then
        refit(player, freighter)
    elseif #roster.enemies == 0 then
        win(freighter)
    end
end

local function finish(state, elapsed)
    local freighter = roster.freighter()
    if state.phase == "won" and freighter and elapsed > 4 then
        effects.blast("warp", freighter.Transform6DOF, 260)
        umg.audio.play("warp", { pitch = 0.6 })
        freighter:delete()
    end
    -- The first moment is ignored, as a gamepad's confirm is also its trigger.
    if elapsed > 1.5 and umg.input.wasPressed("confirm") or umg.input.isAutopilot() and elapsed > AUTOPILOT_WAIT then
        begin()
    end
end

---Whether the mission has been won or lost.
function mission.isOver()
    return umg.storage.mission.phase == "won" or umg.storage.mission.phase == "lost"
end

umg.on("@createWorld", function()
    umg.storage.best, umg.storage.mouse = 0, {}
    begin()
end)

umg.on("@update", function()
    if umg.input.wasPressed("pause") then
        umg.setPaused(not umg.isPaused())
        umg.audio.stop("engine")
    end
end)

umg.on("@tick", 85, function()
    local state = umg.storage.mission
    local step = mission.isOver() and finish or play
    step(state, umg.getWorldTime() - state.since)
end)

return mission
