-- An add-on that a generated game may be loaded without. It keeps one of each sort of state.
local walks, tricks = 0, { { name = "sit", done = 0 } }
local basket = umg.spawn({ basket = true })
local favourite, learn = tricks[1], nil

umg.defineEvent("pets:walk")
local greeting
greeting = umg.on("@tick", function()
    print("pets hello")
    greeting:cancel()
end)

umg.on("@createWorld", function()
    local lessons = 0
    learn = function() lessons = lessons + 1 return lessons end
    umg.on("pets:walk", function() favourite.done = favourite.done + learn() end)
    umg.task(basket, function()
        while true do
            walks = walks + umg.waitFor("pets:walk")
        end
    end)
    umg.task(function()
        for lap = 1, math.huge do
            umg.wait(0.05)
            umg.call("pets:walk", lap)
        end
    end)
end)

umg.on("@quit", function() print("pets", walks, tricks[1].done, learn(), basket.basket and umg.exists(basket)) end)
