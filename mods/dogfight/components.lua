-- Everything that the game remembers about an entity.

local function number(default, description)
    return { "number", default = default, description = description }
end

components.define("title", "string")
components.define("bounty", "number")
components.define("lastHit", "number")

components.define("Guns", {
    trigger = { "boolean", default = false },
    target = { "entity?", description = "What the guns lean toward." },
    part = { "string?", description = "Which of the target's parts to aim for." },
    cone = number(0.15, "How far off the nose they can aim, in radians."),
    spread = number(0.02, "How far a shot may stray, in radians."),
    interval = number(0.3, "Seconds between shots."),
    speed = number(380),
    damage = number(5),
    span = number(0, "How far out on the wings the muzzles are."),
    cooldown = number(0),
    side = number(1, "Which muzzle is next."),
})

components.define("Turrets", {
    parts = { "string[]", description = "The parts that shoot, in turn, in any direction." },
    cooldown = number(3),
    next = number(1),
})

components.define("Pilot", {
    huntsCargo = { "boolean", default = false },
    patience = number(9, "Seconds until it gives up this pass."),
    away = number(0, "Seconds left of flying off, toward x, y, z."),
    x = number(0), y = number(0), z = number(0),
})

components.define("Player", {
    missiles = number(4),
    reload = number(0),
    lock = number(0, "From 0 to 1, when a missile can follow the target."),
    energy = number(1, "For boosting, from 0 to 1."),
    drained = { "boolean", default = false },
    bumped = number(0, "When it last ran into something."),
})

components.define("Blast", {
    kind = { "string", default = "fire" },
    born = number(0),
    span = number(1, "How many seconds it lasts."),
    size = number(1),
    seed = number(0),
})

components.define("Wake", { born = number(0), dx = number(0), dy = number(0), dz = number(0) })
