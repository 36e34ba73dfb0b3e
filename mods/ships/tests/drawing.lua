local yard = require("tests._yard")
local g = umg.graphics

local function panel(name, x)
    return { name = name, vertices = { { x, 1, 0 }, { x + 1, 1, 0 }, { x, 0, 0 } }, faces = { { 1, 2, 3 } } }
end

test("a lost part leaves the ship's mesh and is drawn as debris", function(t)
    ships.defineModel("kite", g.newMesh({ panel("kiteHull", 0), panel("kiteWingL", -3), panel("kiteWingR", 3) }))
    local ship = yard.ship({ Transform6DOF = { z = 20 }, Model = { name = "kite" } })
    local shown = ship
    umg.on("@draw", function()
        g.draw3d({ x = 0, y = 0, z = 0 }, function() ships.drawModel(shown) end)
    end)
    local whole = t:draw("polygon")
    t:equal(#whole, 3)
    ships.damagePart(ship, "leftWing", 30)
    t:flush()
    t:equal(#t:draw("polygon"), 2)
    shown = umg.group("Debris")[1]
    local wing = t:draw("polygon")
    t:equal(#wing, 1)
    t:near(wing[1].viewX, math.min(whole[1].viewX, whole[2].viewX, whole[3].viewX), 1e-6, "it starts where it was")
end)

test("the diagram shows each part in its state", function(t)
    local ship = yard.ship()
    ships.damagePart(ship, "leftWing", 99)
    ships.damagePart(ship, "rightWing", 27)
    local status = ships.partStatus(ship)
    t:equal(status[2], { name = "leftWing", hp = 0, maxHp = 30, critical = false, destroyed = true })
    umg.on("drawHud", function() ships.drawParts(ship, 100, 100, 100) end)
    local drawn = t:draw("rectangle")
    local body, rightWing = drawn[2], drawn[#drawn - 2]
    t:ok(body.color[2] > body.color[1] and rightWing.color[1] > rightWing.color[2], "green when whole, red when nearly gone")
    t:equal({ rightWing.x, rightWing.y }, { 111, 71 })
end)
