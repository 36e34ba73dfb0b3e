-- A game that prints its input, for the browser's test.
local input = umg.input
local ticks = 0
input.define("aimUp", "pad:righty-")
input.define("<i>leave", "q")

umg.on("@loadWorld", function() print("loaded at " .. ticks .. " with " .. (umg.progress.shots or 0) .. " shots") end)

umg.on("@tick", function()
    ticks = ticks + 1
    if ticks % 60 == 0 then print("tick " .. ticks) end
    for _, action in ipairs({ "right", "aimUp", "shoot" }) do
        if input.wasPressed(action) then print("action " .. action) end
    end
    if input.wasPressed("shoot") then umg.progress.shots = (umg.progress.shots or 0) + 1 end
    if input.wasPressed("<i>leave") or umg.player(2).wasPressed("<i>leave") then umg.quit() end
end)

umg.on("@draw", function() umg.graphics.print("ภาษาไทย 日本語", 100, 100) end)

umg.on("@mousepressed", function(x, y) print("mouse " .. x .. " " .. y) end)
