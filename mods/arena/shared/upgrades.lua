-- Experience, which the party shares, and the upgrades that each level offers to each wizard.
local run, unlocks, wizards = require("shared.run"), require("shared.unlocks"), require("shared.wizards")

local CARDS, MAX_WEAPONS = 3, 5

---Something that a level-up card can offer.
---@class arena.Upgrade
---@field id string Unique among upgrades and weapons.
---@field title string
---@field description string
---@field icon string An image.
---@field maxLevel integer? How often it can be taken; 5 by default.
---@field isWeapon boolean? Weapons share a few slots.
---@field apply fun(player: umg.Entity, level: integer)

local upgrades = {
    ---@type arena.Upgrade[]
    list = {},
    ---@type table<string, arena.Upgrade>
    byId = {},
    level = 1,
    experience = 0,
}

-- The party has a new level, and each wizard may take a card.
umg.defineEvent("arena:levelReached", { "level: number" })

---Puts an upgrade among the cards. Call it while loading.
---@param upgrade arena.Upgrade
function upgrades.add(upgrade)
    for field, kind in pairs({ id = "string", title = "string", description = "string", icon = "string", apply = "function" }) do
        if type(upgrade[field]) ~= kind then
            error(("an upgrade needs %s, which must be a %s"):format(field, kind), 2)
        end
    end
    if upgrades.byId[upgrade.id] then
        error(("there is already an upgrade %q; choose another id"):format(upgrade.id), 2)
    end
    umg.graphics.getImageSize(upgrade.icon) -- a misspelt icon fails now, not in the middle of a run
    upgrades.byId[upgrade.id] = upgrade
    table.insert(upgrades.list, upgrade)
end

---Gives the next level of an upgrade or weapon to one wizard, or to all, including those who join later in the run.
---@param id string
---@param player umg.Entity?
function upgrades.grant(id, player)
    local upgrade = upgrades.byId[id]
    if not upgrade then
        error(("no upgrade %q; add it first with arena.addWeapon or arena.addUpgrade"):format(tostring(id)), 2)
    end
    if not player then
        table.insert(run.gifts, id)
    end
    for _, wizard in ipairs(player and { player } or wizards.getPlayers()) do
        local levels = wizard.wizard.levels
        levels[id] = (levels[id] or 0) + 1
        upgrade.apply(wizard, levels[id])
    end
end

---@return integer experience What the next level costs.
function upgrades.cost()
    return math.floor((2 + 3 * upgrades.level + upgrades.level ^ 2 / 2) * (0.5 + 0.5 * math.max(#umg.getPlayers(), 1)))
end

---Lists the ids of a few upgrades that a wizard could take.
function upgrades.deal(wizard)
    local levels, weapons, open = wizard.wizard.levels, 0, {}
    for _, upgrade in ipairs(upgrades.list) do
        weapons = weapons + (upgrade.isWeapon and levels[upgrade.id] and 1 or 0)
    end
    for _, upgrade in ipairs(upgrades.list) do
        local level = levels[upgrade.id] or 0
        local needsSlot = upgrade.isWeapon and level == 0
        -- The first levels offer only new weapons, so that every run soon has its own character.
        local wanted = needsSlot and weapons < MAX_WEAPONS or not needsSlot and weapons > 1
        if wanted and level < (upgrade.maxLevel or 5) and unlocks.allows(upgrade.id) then
            table.insert(open, upgrade.id)
        end
    end
    return table.move(table.shuffle(open), 1, CARDS, 1, {})
end

umg.on("arena:runStarted", -10, function()
    upgrades.level, upgrades.experience = 1, 0
end)

umg.on("arena:wizardEntered", function(wizard)
    for _, id in ipairs(run.gifts) do
        if upgrades.byId[id] then -- a saved gift may be from a mod that has gone
            upgrades.grant(id, wizard)
        end
    end
end)

umg.on("@tick", 90, function()
    if not run.ending and upgrades.experience >= upgrades.cost() then
        upgrades.experience = upgrades.experience - upgrades.cost()
        upgrades.level = upgrades.level + 1
        umg.call("arena:levelReached", upgrades.level)
    end
end)

return upgrades
