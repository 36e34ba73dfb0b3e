-- Feats, and the upgrades that they unlock for every later run. umg.progress outlives the game.
local unlocks = {
    FEATS = {
        { upgrade = "sunbeam", record = "bestWave", needs = 3, feat = "Reach wave 3" },
        { upgrade = "stormRune", record = "kills", needs = 3000, feat = "Slay 3,000 in all" },
        { upgrade = "hunterRune", record = "bosses", needs = 1, feat = "Fell a boss" },
    },
}

-- A feat has been done for the first time.
umg.defineEvent("arena:unlocked", { "upgrade: string" })

---Returns a record of all runs so far.
function unlocks.get(record)
    return umg.progress[record] or 0
end

---Says whether an upgrade may be among the cards.
function unlocks.allows(id)
    for _, feat in ipairs(unlocks.FEATS) do
        if feat.upgrade == id then
            return unlocks.get(feat.record) >= feat.needs
        end
    end
    return true
end

---Raises a record to a value, if that is higher.
function unlocks.reach(record, value)
    for _, feat in ipairs(unlocks.FEATS) do
        if feat.record == record and unlocks.get(record) < feat.needs and value >= feat.needs then
            umg.call("arena:unlocked", feat.upgrade)
        end
    end
    umg.progress[record] = math.max(unlocks.get(record), value)
end

-- Waves that the setting skips do not count.
umg.on("arena:waveStarted", function(wave) unlocks.reach("bestWave", wave - umg.settings.firstWave + 1) end)
umg.on("died", { with = { "enemy" } }, function() unlocks.reach("kills", unlocks.get("kills") + 1) end)
umg.on("died", { with = { "boss" } }, function() unlocks.reach("bosses", unlocks.get("bosses") + 1) end)

return unlocks
