umg.on("@createWorld", function()
    for i = 1, 8 do
        umg.spawn({ x = 18 * i, y = 62, torch = true, sprite = { sheet = "torch", tag = "light", speed = i / 8 } })
    end
end)

umg.on("animationEnded", { with = { "torch" } }, function(torch)
    torch.sprite.tag = "burn"
end)
