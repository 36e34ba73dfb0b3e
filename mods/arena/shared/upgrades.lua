-- Experience, levels, and the cards that each level offers.
local run = require("shared.run")
local state = umg.storage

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
}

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

---Gives the player the next level of an upgrade or weapon.
---@param id string
function upgrades.grant(id)
    local upgrade, player = upgrades.byId[id], run.getPlayer()
    if not upgrade then
        error(("no upgrade %q; add it first with arena.addWeapon or arena.addUpgrade"):format(tostring(id)), 2)
    end
    if player then
        state.levels[id] = (state.levels[id] or 0) + 1
        upgrade.apply(player, state.levels[id])
    end
end

---@return integer experience What the next level costs.
function upgrades.cost()
    return math.floor(2 + 3 * state.level + state.level ^ 2 / 5)
end

local function deal()
    local weapons, open = 0, {}
    for _, upgrade in ipairs(upgrades.list) do
        weapons = weapons + (upgrade.isWeapon and state.levels[upgrade.id] and 1 or 0)
    end
    for _, upgrade in ipairs(upgrades.list) do
        local level = state.levels[upgrade.id] or 0
        local needsSlot = upgrade.isWeapon and level == 0
        -- The first levels offer only new weapons, so that every run soon has its own character.
        local wanted = needsSlot and weapons < MAX_WEAPONS or not needsSlot and weapons > 1
        if wanted and level < (upgrade.maxLevel or 5) then
            table.insert(open, upgrade.id)
        end
    end
    return table.move(table.shuffle(open), 1, CARDS, 1, {})
end

---Takes one of the cards on offer, and goes back to the game.
---@param card integer
function upgrades.choose(card)
    local id = state.cards[card]
    if upgrades.byId[id] then -- a saved offer may be from a mod that has gone
        upgrades.grant(id)
    end
    run.show("playing")
end

umg.on("arena:runStarted", -10, function()
    state.levels, state.level, state.experience = {}, 1, 0
end)

umg.on("@tick", 90, function()
    if state.screen == "playing" and not state.ending and state.experience >= upgrades.cost() then
        state.experience, state.level = state.experience - upgrades.cost(), state.level + 1
        state.cards, state.card = deal(), 1
        if #state.cards > 0 then
            umg.audio.play("fanfare", { volume = 0.6 })
            run.show("choosing")
        end
    end
end)

return upgrades
