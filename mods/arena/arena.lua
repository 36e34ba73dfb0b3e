-- What the arena offers to add-ons, and its events.

-- A run begins, in a new game or after game over. The player is the first wizard; others may follow.
umg.defineEvent("arena:runStarted", { "player: entity" })
-- Every wizard has fallen, or they have beaten the last wave.
umg.defineEvent("arena:runEnded", { "won: boolean" })
-- A wizard enters the run, at its start or later.
umg.defineEvent("arena:wizardEntered", { "player: entity" })
-- A wave begins; they count from 1.
umg.defineEvent("arena:waveStarted", { "wave: number" })
-- A wizard has reached a pickup, which is about to be deleted.
umg.defineEvent("arena:collected", { "pickup: entity", "player: entity" })

---The arena's interface for add-ons.
---@class arena
local arena = {
    addWeapon = require("shared.arms").addWeapon,
    addUpgrade = require("shared.upgrades").add,
    grant = require("shared.upgrades").grant,
    addEnemy = require("shared.waves").addEnemy,
    getPlayer = require("shared.wizards").getPlayer,
    getPlayers = require("shared.wizards").getPlayers,
}

umg.expose("arena", arena)
