-- How the fight looks and sounds. Nothing here changes its outcome.
local graphics, audio = umg.graphics, umg.audio

local FLASH_SECONDS, MAX_NUMBERS = 0.09, 40

-- A walker bobs with its speed.
components.define("gait", { phase = { "number", default = 0 } })
-- Stretches the image upward.
components.define("scaleY", "number")

local walkers = umg.group("gait", "vx", "vy", "scaleY")

umg.on("@tick", 80, function(dt)
    for ent in walkers do
        local phase = ent.gait.phase + (4 + math.sqrt(ent.vx * ent.vx + ent.vy * ent.vy) * 0.07) * dt
        ent.gait.phase, ent.scaleY = phase, 1 + 0.07 * math.sin(phase)
    end
end)

components.project("flashing", "color", "#ff6060", { priority = 10 })
-- A wounded entity stops flashing.
umg.defineEvent("arena:flashEnded", { "ent: entity" })
umg.on("arena:flashEnded", function(ent) ent.flashing = nil end)

umg.defineEntityType("arena:number", { isNumber = true, vx = 0, vy = -55, lifetime = 0.55, drawDepth = 20 })
local numbers = umg.group("isNumber")

local function showNumber(target, amount, color)
    if #numbers < MAX_NUMBERS then
        umg.spawn("arena:number", { x = target.x, y = target.y - 24, text = { value = math.ceil(amount), color = color, scale = 0.9 } })
    end
end

-- Varies a sound by who made it, which needs none of the game's random numbers.
local function pitchOf(ent)
    return 0.9 + ent.id % 7 * 0.035
end

umg.on("damaged", function(target)
    if not target.flashing then
        target.flashing = true
        umg.after(FLASH_SECONDS, "arena:flashEnded", target)
    end
end)

umg.on("damaged", { with = { "enemy" } }, function(target, amount)
    graphics.burst(target.x, target.y, { count = 4, speed = 150, lifetime = 0.25, size = 5, color = target.enemy.blood })
    audio.play("hit", { volume = 0.3, pitch = pitchOf(target) })
    showNumber(target, amount, "#ffe066")
end)

umg.on("damaged", { with = { "input" } }, function()
    base.camera.shake(10, 0.35)
    audio.play("hurt")
end)

umg.on("died", { with = { "gait" } }, function(ent)
    local size = ent.hitbox and ent.hitbox.radius or 15
    graphics.burst(ent.x, ent.y, {
        count = math.ceil(size), speed = 13 * size, drag = 0.9, size = 9, endSize = 2, color = ent.enemy and ent.enemy.blood or "#4a9df0",
    })
    audio.play("kill", { volume = 0.4, pitch = pitchOf(ent) })
end)

umg.on("exploded", function(x, y, radius)
    graphics.burst(x, y, { count = 1, speed = 0, lifetime = 0.25, size = radius, endSize = 2 * radius, color = "#ffd080", additive = true })
    graphics.burst(x, y, { count = 36, speed = 3 * radius, lifetime = 0.4, size = 16, endSize = 3, color = "#ff7a30", additive = true })
    base.camera.shake(5, 0.25)
    audio.play("blast", { volume = 0.5 })
end)

umg.on("projectileHitSolid", function(shot)
    graphics.burst(shot.x, shot.y, { count = 3, speed = 90, lifetime = 0.2, size = 4, color = "#b9bfcf" })
end)

umg.on("weaponFired", { with = { "arm" } }, function(arm)
    audio.play("shoot", { volume = 0.16, pitch = pitchOf(arm) })
end)

umg.on("healed", function(target, amount)
    showNumber(target, amount, "#7ddc5c")
    audio.play("heal")
end)

umg.on("arena:collected", function(pickup)
    audio.play("collect", { volume = 0.3, pitch = pitchOf(pickup) })
end)

umg.on("arena:runEnded", function(won)
    audio.play(won and "fanfare" or "defeat")
end)

umg.on("@load", function()
    if umg.settings.music then
        audio.play("music", { loop = true, volume = 0.35 })
    end
end)
