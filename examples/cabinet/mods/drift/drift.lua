local ship

umg.on("@createWorld", function()
    ship = umg.spawn({ x = 0, y = 150, vx = 0, vy = 0, input = {}, weapon = { speed = 600 }, circle = { radius = 12 }, color = "#6df" })
    umg.task(function()
        while true do
            local radius = math.random(14, 36)
            umg.spawn({
                x = math.random(-340, 340), y = -300, vx = math.random(-20, 20), vy = math.random(40, 100), lifetime = 16,
                health = radius, hitbox = { radius = radius }, circle = { radius = radius, lineWidth = 3 }, color = "#cba",
                bounty = radius, -- the cabinet declares this component, and keeps the score
            })
            umg.wait(0.4)
        end
    end)
end)

umg.on("@tick", function()
    local x, y = umg.input.getMouseWorldPosition()
    ship.vx, ship.vy = 260 * ship.input.moveX, 260 * ship.input.moveY
    ship.weapon.aim = math.atan2(y - ship.y, x - ship.x)
end)
