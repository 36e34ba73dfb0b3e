local roster = require("shared.roster")

local function state()
    return umg.storage.mission
end

local function awaitWave(t, wave)
    t:waitUntil(function() return state().wave == wave and #roster.enemies > 0 end, 8)
end

local function clearWave(t)
    while #roster.enemies > 0 do
        ships.destroyShip(roster.enemies[1])
        t:step()
    end
end

local function shows(t, text)
    return #t:draw("text", text) > 0
end

test("clearing every wave wins, and Enter starts again", function(t)
    for wave = 1, 4 do
        awaitWave(t, wave)
        t:ok(shows(t, ("Wave %d of 4"):format(wave)))
        clearWave(t)
    end
    t:equal(state().phase, "won")
    t:wait(5)
    t:ok(shows(t, "Convoy safe") and not roster.freighter())
    local score = state().score
    t:press("confirm")
    t:step(2)
    t:equal({ state().wave, state().score, umg.storage.best, #roster.cargo(), #umg.group("Player") }, { 0, 0, score, 3, 1 })
end)

for reason, wreck in pairs({
    ["You were shot down."] = function() ships.damagePart(roster.player(), "cockpit", 1000) end,
    ["The Meridian was destroyed."] = function() ships.destroyShip(roster.freighter()) end,
    ["All of the cargo is gone."] = function()
        for _, container in ipairs(roster.cargo()) do
            ships.damagePart(roster.freighter(), container, 1000)
        end
    end,
}) do
    test("losing: " .. reason, function(t)
        awaitWave(t, 1)
        wreck()
        t:wait(1)
        t:ok(state().phase == "lost" and shows(t, reason))
    end)
end

test("a lost wing is reported, and is back after the wave", function(t)
    awaitWave(t, 1)
    ships.damagePart(roster.player(), "leftWing", 1000)
    t:step(10)
    t:ok(shows(t, "LEFT WING LOST") and shows(t, "left wing"))
    clearWave(t)
    t:equal(roster.player().Parts:totalHp(), roster.player().Parts:totalMaxHp())
end)

test("breakers that are left alone shoot the cargo", function(t)
    awaitWave(t, 1)
    clearWave(t)
    awaitWave(t, 2)
    local hits = t:record("partHit")
    t:waitUntil(function() return #hits > 0 and hits[#hits][2] == "container1" end, 30)
    t:equal(hits[#hits][1], roster.freighter())
end)

test("the autopilot clears the first wave", { autopilot = true }, function(t)
    t:waitUntil(function() return state().wave == 2 end, 60)
    t:ok(state().score >= 300)
    t:ok(#t:draw("polygon") > 100)
end)
