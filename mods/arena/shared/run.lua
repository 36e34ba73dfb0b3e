-- A run, from its start to game over and restart. The arena's files share its state through umg.storage.
local state, input = umg.storage, umg.input
local everything = umg.group()

local SECONDS_TO_GAME_OVER = 1.5

local run = {}

---Returns the player, or nil once they have died.
---@return umg.Entity?
function run.getPlayer()
    local player = state.player
    return umg.exists(player) and not player:isDeleted() and player or nil
end

---Switches between play and the menus, behind which the world stands still.
---@param screen "playing"|"paused"|"choosing"|"lost"|"won"
function run.show(screen)
    state.screen = screen
    umg.setPaused(screen ~= "playing")
end

---Ends the run after a moment, unless it is ending already.
---@param won boolean
function run.finish(won)
    if not state.ending then
        state.ending = true
        umg.after(SECONDS_TO_GAME_OVER, "arena:runEnded", won)
    end
end

local function start()
    for ent in everything do
        ent:delete()
    end
    state.ending, state.kills, state.startTime = false, 0, umg.getWorldTime()
    state.player = umg.spawn("arena:player", { x = 0, y = 0 })
    run.show("playing")
    umg.call("arena:runStarted", state.player)
end

umg.on("@createWorld", start)

umg.on("arena:runEnded", function(won)
    state.bestKills = math.max(state.bestKills or 0, state.kills)
    run.show(won and "won" or "lost")
end)

-- After the cards' handler, so that one press of confirm cannot do two things.
umg.on("@update", 10, function()
    local screen = state.screen
    if screen == "playing" and input.wasPressed("pause") then
        run.show("paused")
    elseif screen == "paused" and (input.wasPressed("pause") or input.wasPressed("confirm")) then
        run.show("playing")
    elseif (screen == "lost" or screen == "won") and input.wasPressed("confirm") then
        start()
    end
end)

return run
