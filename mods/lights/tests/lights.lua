local function count(t)
    return #t:draw("mesh")
end

test("only the lights in view are drawn, and none under white ambient light", function(t)
    umg.spawn({ x = 0, y = 0, light = {} })
    umg.spawn({ x = 700, y = 0, light = { radius = 100 } })
    umg.spawn({ x = 700, y = 0, light = { radius = 50 } })
    t:equal(count(t), 2)
    lights.setAmbient("white")
    t:equal({ count(t), lights.getAmbient() }, { 0, { 1, 1, 1, 1 } })
end)

umg.defineEntityType("lights:unlit", { x = 0, y = 0, light = {}, hidden = true })

test("a hidden entity gives no light", function(t)
    umg.spawn("lights:unlit")
    local lamp = umg.spawn({ x = 0, y = 0, light = {}, hidden = true })
    t:equal(count(t), 0)
    lamp.hidden = false
    t:equal(count(t), 1)
end)

test("a wrong colour is refused where it is given", function(t)
    t:expectError("lights.lua:26: lights.setAmbient: give one colour", function()
        lights.setAmbient("dusk")
    end)
    t:expectError('light.color is wrong: "ornage" is not a colour; try "orange"', function()
        umg.spawn({ x = 0, y = 0, light = { color = "ornage" } })
    end)
end)
