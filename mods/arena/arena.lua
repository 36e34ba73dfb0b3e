-- What the arena offers to add-ons, and its events.

-- A run begins, in a new game or after game over.
umg.defineEvent("arena:runStarted", { "player: entity" })
-- The player has died, or has beaten the last wave.
umg.defineEvent("arena:runEnded", { "won: boolean" })
-- A wave begins; they count from 1.
umg.defineEvent("arena:waveStarted", { "wave: number" })
-- The player has reached a pickup, which is about to be deleted.
umg.defineEvent("arena:collected", { "pickup: entity", "player: entity" })

---The arena's interface for add-ons.
---@class arena
local arena = {
    addWeapon = require("shared.arms").addWeapon,
    addUpgrade = require("shared.upgrades").add,
    grant = require("shared.upgrades").grant,
    addEnemy = require("shared.waves").addEnemy,
    getPlayer = require("shared.run").getPlayer,
}

umg.expose("arena", arena)
