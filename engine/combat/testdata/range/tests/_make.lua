local make = {}

local function with(components, more)
    for name, value in pairs(more or {}) do
        components[name] = value
    end
    return components
end

-- A box of 10 by 10 with 100 health, which a default bullet touches from 8 away.
function make.target(x, y, more)
    return umg.spawn(with({ x = x, y = y, health = 100, hitbox = { w = 10, h = 10 } }, more))
end

function make.wall(x, y, w, h, more)
    return umg.spawn(with({ x = x, y = y, solid = true, hitbox = { w = w, h = h } }, more))
end

-- A shot from the origin to the right, at 10 units a tick. It gains the components in more.
function make.shot(options, more)
    return with(combat.makeProjectile(with({ from = { x = 0, y = 0 }, direction = { x = 1, y = 0 }, speed = 600 }, options)), more)
end

function make.turret(weapon, more)
    return umg.spawn(with({ x = 0, y = 0, weapon = weapon }, more))
end

return make
