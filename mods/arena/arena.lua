-- What the arena offers to add-ons, and its events.

umg.defineEvent("arena:runStarted", { "player: entity" })
umg.defineEvent("arena:runEnded", { "won: boolean" })
umg.defineEvent("arena:waveStarted", { "wave: number" })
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
