sprites.define("slime", {
    image = "slime", width = 16, height = 16,
    tags = {
        hop = { from = 1, to = 4, fps = 8 },
        splat = { from = 5, to = 8, fps = 10, loop = false },
    },
})

umg.on("@createWorld", function()
    for i = 1, 8 do
        umg.spawn({ x = 18 * i, y = 16, scaleX = i > 4 and -1 or 1, sprite = { sheet = "slime", tag = "hop", frame = i % 4 + 1 } })
    end
end)
