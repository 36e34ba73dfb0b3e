-- The player's weapons. Each is an unseen entity that rides on the player and fires by itself.
local run, upgrades = require("shared.run"), require("shared.upgrades")
local input = umg.input

local REACH = 520
local DAMAGE_PER_LEVEL = 0.3
local DELAY_PER_LEVEL = 0.93
local GAP_BETWEEN_SHOTS = 0.2

-- One of the player's weapons, by its id.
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

local function improve(id, level)
    for arm in carried do
        if arm.arm.id == id then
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
                improve(spec.id, level)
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

-- The stick or the held mouse button aims; otherwise the nearest enemy is the target.
local function aimOf(player)
    local x, y = input.getAxis("aimLeft", "aimRight"), input.getAxis("aimUp", "aimDown")
    if x ~= 0 or y ~= 0 then
        return math.atan2(y, x)
    end
    if input.isDown("aimAtPointer") then
        x, y = input.getMouseWorldPosition()
        return math.atan2(y - player.y, x - player.x)
    end
    local target = combat.nearest(player.x, player.y, REACH, { enemyOf = player })
    if target then
        return math.atan2(target.y - player.y, target.x - player.x)
    end
    return player.input.shoot and math.atan2(player.vy, player.vx) or nil
end

umg.on("@tick", 45, function()
    local player = run.getPlayer()
    local aim, haste = player and aimOf(player), player and player.haste or 1
    for arm in carried do
        arm.weapon.trigger = aim ~= nil
        arm.weapon.aim = aim or 0
        arm.fireRateScale = haste
    end
end)

umg.on("arena:runStarted", function()
    upgrades.grant("wand")
end)

return arms
