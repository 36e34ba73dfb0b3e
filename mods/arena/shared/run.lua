-- A run, from its start to game over. Its state is this plain table, which is saved with no help.
local crypt, wizards = require("shared.crypt"), require("shared.wizards")

local SECONDS_TO_GAME_OVER = 1.5

-- `gifts` are the upgrades that the whole party has been given, which a latecomer is owed.
local run = { kills = 0, startTime = 0, ending = false, gifts = {} }
local everything = umg.group()

function run.start()
    ui.closeAll()
    for ent in everything do
        ent:delete()
    end
    run.kills, run.ending = 0, false
    run.startTime, run.gifts = umg.getWorldTime(), {}
    crypt.build()
    -- In a new game the players have yet to join, and add-ons may look for the first at once.
    local players = umg.getPlayers()
    umg.call("arena:runStarted", wizards.enter(players[1] or 1))
    for _, id in ipairs(players) do
        wizards.enter(id)
    end
end

---Ends the run after a moment, unless it is ending already.
---@param won boolean
function run.finish(won)
    if not run.ending then
        run.ending = true
        umg.after(SECONDS_TO_GAME_OVER, "arena:runEnded", won)
    end
end

umg.on("@createWorld", run.start)

umg.on("@tick", 95, function()
    if not wizards.getPlayer() and #umg.getPlayers() > 0 then
        run.finish(false)
    end
end)

umg.on("died", { with = { "enemy" } }, function()
    run.kills = run.kills + 1
end)

return run
