-- The base mod's one image, cut into 2-pixel squares, stands in for art.
sprites.define("hero", {
    image = "normalHandgunBullet", width = 2, height = 2,
    tags = {
        idle = { from = 1 },
        run = { from = 2, to = 4 },
        die = { from = 5, to = 6, fps = 20, loop = false },
        rewind = { from = 3, to = 1, loop = false },
        bob = { from = 1, to = 3, pingPong = true },
        nod = { from = 1, to = 3, pingPong = true, loop = false },
        odd = { from = 1, to = 7, fps = 7, loop = false },
    },
})

return function(sprite)
    sprite.sheet = sprite.sheet or "hero"
    return umg.spawn({ x = 0, y = 0, sprite = sprite })
end
