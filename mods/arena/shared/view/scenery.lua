-- The sheets, the light and the music.
local graphics = umg.graphics

-- Three pixels of the art to two of the view.
local ZOOM = 2 / 3

local function defineSheet(name, size, tags)
    sprites.define(name, { image = name .. "_sheet", width = size, height = size, tags = tags })
end

local SIZES = { mite = 36, slime = 60, bat = 60, skeleton = 60, brute = 60, puffcap = 60, brazier = 60, warden = 96, lich = 96 }

for name, size in pairs(SIZES) do
    defineSheet(name, size, { move = { from = 1, to = 4, fps = 8 } })
end
for id = 1, 4 do
    defineSheet("wizard" .. id, 60, { stand = { from = 1, to = 4, fps = 4 }, move = { from = 5, to = 8, fps = 11 } })
end

graphics.setBackgroundColor("#0c0a12")

-- Whatever a wizard's weapon fires, an add-on's too, lights its way.
umg.on("weaponFired", { with = { "arm" } }, function(_, shot)
    shot.light = shot.light or { radius = 80, color = "#90b8ff", shadows = false }
end)

umg.on("arena:runStarted", function()
    graphics.setCamera(0, 0, ZOOM)
    graphics.setEffects({ vignette = 0.35, hud = false })
    lights.setAmbient("#605e8c")
end)

local bosses = umg.group("boss")

umg.on("@tick", 100, function()
    umg.audio.playMusic(umg.settings.music and (#bosses > 0 and "battle" or "music") or nil, { fade = 1.5, volume = 0.4 })
end)
