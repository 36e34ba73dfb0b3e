local make = require("tests._make")

local NAN = 0 / 0

for _, case in ipairs({
    { "hitbox.radius must be a finite number of at least 0, not -1", hitbox = { radius = -1 } },
    { "hitbox has no shape; give it both w and h, or a radius", hitbox = { w = 4 } },
    { "explosive.radius must be a finite number of at least 0", explosive = { radius = -5, damage = 1 } },
    { "explosive.damage is missing", explosive = { radius = 5 } },
    { "explosive.minFalloff must be a number from 0 to 1", explosive = { radius = 5, damage = 1, minFalloff = 2 } },
    { "damageZone.interval must be a finite number of at least 0.001, not 0", damageZone = { radius = 1, damage = 1, interval = 0 } },
    { "contactDamage.interval must be a finite number above 0", contactDamage = { interval = 0 } },
    { "pool must be a whole number of at least 1, not 0", pool = 0 },
    { "pierce must be a whole number of at least 1, not 1.5", pierce = 1.5 },
    { "projectile.damage must be a finite number", projectile = { damage = NAN } },
    { "weapon.fireRateMs must be a finite number above 0, not 0", weapon = { fireRateMs = 0 } },
    { "weapon.count must be a whole number", weapon = { count = 0 } },
    { 'no entity type "base:misile"; try "base:missile"', weapon = { projectileType = "base:misile" } },
    { 'try "fireRateMs"', weapon = { fireRateMS = 100 } },
    { "homing.turnRate must be", homing = { turnRate = -1 } },
    { "x must be a finite number", x = NAN },
    { "vy must be a finite number", vy = math.huge },
    { "health must be a number", health = NAN },
    { "speedScale must be", speedScale = -1 },
    { "team must be a string", team = 1 },
}) do
    local message = table.remove(case, 1)
    test(message, function(t)
        local name, value = next(case)
        local ent = make.target(0, 0)
        t:expectError(message, function() umg.spawn(case) end)
        t:expectError(message, function() ent[name] = value end)
    end)
end

test("a bad write to one field is refused, and changes nothing", function(t)
    local ent = make.target(0, 0, { weapon = {} })
    t:expectError("weapon.damage must be", function() ent.weapon.damage = NAN end)
    t:expectError("cannot be fired", function() ent.weapon.projectileType = "nothing" end)
    t:expectError("has no shape", function() ent.hitbox.w = nil end)
    t:equal({ ent.weapon.damage, ent.weapon.projectileType, ent.hitbox.w }, { 10, "base:bullet", 10 })
end)

test("bad arguments are refused", function(t)
    local target = make.target(0, 0)
    t:expectError("direction is zero", function() make.shot({ direction = { x = 0, y = 0 } }) end)
    t:expectError("from.x must be a finite number", function() make.shot({ from = { x = math.huge, y = 0 } }) end)
    t:expectError("speed must be", function() make.shot({ speed = -1 }) end)
    t:expectError('try "range:heavy"', function() make.shot({ type = "range:hevy" }) end)
    t:expectError("amount must be", function() combat.damage(target, NAN) end)
    t:expectError("amount must be a finite number of at least 0, not -1", function() combat.heal(target, -1) end)
    t:expectError("radius must be", function() combat.explode({ x = 0, y = 0, radius = -1, damage = 1 }) end)
    t:expectError("damage must be", function() combat.explode({ x = 0, y = 0, radius = 1, damage = NAN }) end)
    t:expectError("radius must be", function() combat.inRadius(0, 0, -1) end)
    t:expectError('try "enemyOf"', function() combat.nearest(0, 0, nil, { enemyof = target }) end)
    t:expectError("not a projectile", function() combat.clearVictims(target) end)
    t:equal({ target.health, #umg.group("projectile") }, { 100, 0 })
end)
