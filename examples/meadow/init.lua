-- Each file in shared/ is one recipe from docs/sprites.md, on a strip of the meadow of its own.
umg.on("@load", function()
    umg.graphics.setBackgroundColor("#2f4a3c")
    umg.graphics.setCamera(80, 90, 4)
end)
