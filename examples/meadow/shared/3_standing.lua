local feet = { x = 0.5, y = 1 }

umg.on("@createWorld", function()
    for i = 1, 4 do
        umg.spawn({ x = 36 * i - 14, y = 100, image = "tree", origin = feet, ySort = true })
        umg.spawn({ x = 36 * i - 8, y = 91 + 4 * i, sprite = { sheet = "slime", frame = 1 }, origin = feet, ySort = true })
    end
end)
