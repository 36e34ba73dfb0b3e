-- How the fight looks and sounds. Nothing here changes its outcome.
local graphics, audio = umg.graphics, umg.audio

local FLASH_SECONDS, MAX_NUMBERS = 0.15, 24
local LARGE_BLAST = 80

-- A still image bobs with its speed.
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

-- A wounded entity stops flashing.
umg.defineEvent("arena:flashEnded", { "ent: entity" })
umg.on("arena:flashEnded", function(ent) ent.flashing = nil end)

umg.defineEntityType("arena:number", { isNumber = true, vx = 0, vy = -55, lifetime = 0.55, drawDepth = 20 })
local numbers = umg.group("isNumber")

local function showNumber(target, amount, color)
    if #numbers < MAX_NUMBERS then
        umg.spawn("arena:number", { x = target.x, y = target.y - 24, text = { value = math.ceil(amount), color = color, scale = 1.3 } })
    end
end

-- A sound plays at most twenty times a second, however many die. Its pitch varies with no use of the game's random numbers.
local lastPlayed = {}

local function play(sound, volume, x, y)
    local now = umg.getWorldTime()
    if now - (lastPlayed[sound] or -1) >= 0.05 then
        lastPlayed[sound] = now
        audio.play(sound, { volume = volume, pitch = 0.9 + now * 37 % 0.2, x = x, y = y })
    end
end

-- A beam wounds in every tick, so `flashing` spaces these out.
umg.on("damaged", { with = { "enemy" } }, function(target, amount)
    if target.health > 0 and not target.flashing then
        target.flashing, target.flash = true, { color = target.boss and "#ffffff60" or "#ffffff", duration = 0.1 }
        umg.after(FLASH_SECONDS, "arena:flashEnded", target)
        play("hit", 0.3, target.x, target.y)
        if amount >= 15 then
            showNumber(target, amount, "#ffe066")
        end
    end
end)

umg.on("damaged", { with = { "wizard" } }, function(wizard)
    wizard.flash = { color = "#ff4040", duration = 0.25 }
    base.camera.shake(8, 0.3)
    audio.play("hurt")
    umg.player(wizard.player).rumble(0.6, 0.2)
end)

umg.on("died", { with = { "hitbox" } }, function(ent)
    local size = ent.hitbox.radius or 15
    graphics.burst(ent.x, ent.y, {
        count = math.ceil(size * size / 20), speed = 13 * size, drag = 0.9, size = 9, endSize = 2,
        color = ent.enemy and ent.enemy.blood or "#4a9df0",
    })
    play("kill", 0.4, ent.x, ent.y)
end)

umg.defineEntityType("arena:glare", { lifetime = 0.15 })

umg.on("exploded", function(x, y, radius)
    graphics.burst(x, y, { count = 1, speed = 0, lifetime = 0.2, size = radius, endSize = 2 * radius, color = "#804820", additive = true })
    if radius >= LARGE_BLAST then
        graphics.burst(x, y, { count = 36, speed = 3 * radius, lifetime = 0.4, size = 16, endSize = 3, color = "#ff7a30", additive = true })
        umg.spawn("arena:glare", { x = x, y = y, light = { radius = 3 * radius, color = "#ffb060" } })
        base.camera.shake(3, 0.2)
        play("blast", 0.5, x, y)
    end
end)

umg.on("weaponFired", { with = { "arm" } }, function(arm) play("shoot", 0.16, arm.x, arm.y) end)
umg.on("arena:collected", function(pickup) play("collect", 0.3, pickup.x, pickup.y) end)
umg.on("arena:levelReached", function() audio.play("fanfare", { volume = 0.6 }) end)
umg.on("arena:runEnded", function(won) audio.play(won and "fanfare" or "defeat") end)

umg.on("healed", function(target, amount)
    showNumber(target, amount, "#7ddc5c")
    audio.play("heal")
end)
