-- The wizards' weapons. Each is an unseen entity that rides on a wizard and fires by itself.
local upgrades, wizards = require("shared.upgrades"), require("shared.wizards")
local input = umg.input

local CLOSE, REACH = 130, 600
local DAMAGE_PER_LEVEL = 0.3
local DELAY_PER_LEVEL = 0.85
local GAP_BETWEEN_SHOTS = 0.2

-- One of a wizard's weapons, by its id.
components.define("arm", { id = "string" })
input.define("aimLeft", "pad:rightx-")
input.define("aimRight", "pad:rightx+")
input.define("aimUp", "pad:righty-")
input.define("aimDown", "pad:righty+")
input.define("aimAtPointer", "mouse1")

local carried = umg.group("arm", "weapon")
local arms = {}

---A weapon for the player. Each level adds damage and speed, and every second one a projectile.
---@class arena.Weapon
---@field id string Unique among upgrades and weapons.
---@field title string
---@field description string
---@field icon string An image.
---@field weapon table The `weapon` component at level 1.

local function improve(wizard, id, level)
    for arm in carried do
        if arm.arm.id == id and arm.attachedTo == wizard then
            local weapon = arm.weapon
            weapon.damage = weapon.damage * (1 + DAMAGE_PER_LEVEL * (level - 1)) / (1 + DAMAGE_PER_LEVEL * (level - 2))
            weapon.fireRateMs = weapon.fireRateMs * DELAY_PER_LEVEL
            if level % 2 == 1 then
                weapon.count, weapon.spread = weapon.count + 1, weapon.spread + GAP_BETWEEN_SHOTS
            end
        end
    end
end

---Puts a weapon among the level-up cards. Call it while loading.
---@param spec arena.Weapon
function arms.addWeapon(spec)
    if type(spec) ~= "table" or type(spec.id) ~= "string" or type(spec.weapon) ~= "table" then
        error("arena.addWeapon needs a table with id, title, description, icon and weapon", 2)
    end
    local armType
    local added, problem = pcall(upgrades.add, {
        id = spec.id, title = spec.title, description = spec.description, icon = spec.icon, isWeapon = true,
        apply = function(player, level)
            if level > 1 then
                improve(player, spec.id, level)
            else
                umg.spawn(armType, { attachedTo = player, x = player.x, y = player.y }).weapon.trigger = false
            end
        end,
    })
    if not added then
        error(problem, 2)
    end
    armType = umg.defineEntityType(spec.id:gsub(":", "_") .. "Weapon", {
        arm = { id = spec.id }, weapon = spec.weapon, team = "player", attachment = { x = 0, y = 0 },
    })
end

-- The stick or the held mouse button aims; otherwise the target is an enemy that is close, a boss, or the nearest.
local function aimOf(wizard)
    local player = umg.player(wizard.player)
    local x, y = player.getAxis("aimLeft", "aimRight"), player.getAxis("aimUp", "aimDown")
    if x ~= 0 or y ~= 0 then
        return math.atan2(y, x)
    end
    if player.isDown("aimAtPointer") then
        x, y = player.getMouseWorldPosition()
        return math.atan2(y - wizard.y, x - wizard.x)
    end
    local target = combat.nearest(wizard.x, wizard.y, CLOSE, { enemyOf = wizard })
        or combat.nearest(wizard.x, wizard.y, REACH, { with = "boss" })
        or combat.nearest(wizard.x, wizard.y, REACH, { enemyOf = wizard })
    if target then
        return math.atan2(target.y - wizard.y, target.x - wizard.x)
    end
    return wizard.input.shoot and math.atan2(wizard.vy, wizard.vx) or nil
end

umg.on("@tick", 45, function()
    local aims = {}
    for _, wizard in ipairs(wizards.getPlayers()) do
        aims[wizard] = aimOf(wizard)
    end
    for arm in carried do
        local wizard = arm.attachedTo
        if wizard then
            arm.weapon.trigger = aims[wizard] ~= nil
            arm.weapon.aim = aims[wizard] or 0
            arm.fireRateScale = wizard.haste or 1
        else
            arm:delete()
        end
    end
end)

umg.on("arena:runStarted", function()
    upgrades.grant("wand")
end)

return arms
