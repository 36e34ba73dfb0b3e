-- The wizard.
local run = require("shared.run")

local SPEED = 215

umg.defineEntityType("arena:player", {
    image = "wizard",
    drawDepth = 4,
    team = "player",
    health = 100,
    maxHealth = 100,
    invulnerability = { duration = 0.7 },
    hitbox = { radius = 13 },
    vx = 0,
    vy = 0,
    speedScale = 1,
    input = {},
    gait = {},
    scaleY = 1,
    magnetRadius = 110,
    cameraTarget = { lag = 0.12 },
    nametag = { value = "You", oy = -38 },
})

umg.on("@tick", 10, function()
    local player = run.getPlayer()
    if player then
        player.vx, player.vy = (player.input.moveX or 0) * SPEED, (player.input.moveY or 0) * SPEED
        player.opacity = player.invulnerability.remaining % 0.16 > 0.08 and 0.35 or 1
    end
end)

umg.on("died", { with = { "input" } }, function()
    run.finish(false)
end)
