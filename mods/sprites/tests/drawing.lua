local hero = require("tests._sheet")
local BULLET = "normalHandgunBullet"

local function xs(t)
    t:flush()
    local list = {}
    for _, thing in ipairs(t:draw("image", BULLET)) do
        list[#list + 1] = thing.x
    end
    return list
end

test("a sprite is drawn in place of an image", function(t)
    hero({ tag = "run" }).image = BULLET
    t:step()
    t:equal({ #t:draw("image"), #t:draw("image", "hero") }, { 1, 1 })
end)

test("an origin is mirrored, scaled and turned with the image", function(t)
    local ent = hero({})
    ent.origin = { x = 0, y = 1 }
    local function centre()
        t:step()
        local drawn = t:draw("image")[1]
        return { math.floor(drawn.x + 0.5), math.floor(drawn.y + 0.5) }
    end
    t:equal(centre(), { 1, -1 })
    ent.scale, ent.scaleX = 10, -1
    t:equal(centre(), { -10, -10 })
    ent.rot = math.pi / 2
    t:equal(centre(), { 10, -10 })
end)

test("ySort orders within one depth, over what lacks it", function(t)
    umg.spawn({ x = 5, y = -90, image = BULLET, ySort = true, drawDepth = 1 })
    umg.spawn({ x = 4, y = 30, image = BULLET, ySort = true })
    local mover = umg.spawn({ x = 2, y = -20, image = BULLET, ySort = true, health = 1 })
    umg.spawn({ x = 3, y = 10, image = BULLET, ySort = true })
    umg.spawn({ x = 1, y = 99, image = BULLET, ySort = false })
    t:equal(xs(t), { 1, 2, 3, 4, 5 })
    mover.y = 20
    t:equal(xs(t), { 1, 3, 2, 4, 5 })
    umg.graphics.setCamera(0, 0, 1, math.pi)
    t:step()
    t:equal(xs(t), { 1, 4, 2, 3, 5 })
end)

test("entities that stand level keep their order through a flash", function(t)
    local first = umg.spawn({ x = 1, y = 0, image = BULLET, ySort = true })
    umg.spawn({ x = 2, y = 0, image = BULLET, ySort = true })
    t:equal(xs(t), { 1, 2 })
    first.flash = {}
    t:equal(xs(t), { 1, 2 })
end)

test("a flash holds, fades and removes itself, and starts again when assigned", function(t)
    local ent = hero({})
    ent.flash = { color = "red", duration = 0.2 }
    t:step(7)
    t:equal(t:draw("image", "flash")[1].color, { 1, 0, 0, 1 })
    t:step(3)
    t:equal(t:draw("image", "flash")[1].color, { 1, 0, 0, 0.5 })
    ent.flash = {}
    t:step()
    t:equal(t:draw("image", "flash")[1].color, { 1, 1, 1, 1 })
    t:step(6)
    t:equal({ ent.flash, #t:draw("image") }, { nil, 1 })
end)

test("a frame is drawn by hand about its centre", function(t)
    umg.on("drawHud", function() sprites.draw("hero", 3, 100, 50, 0, 10, -5) end)
    local corner = t:draw("quad")[1]
    t:near({ corner.viewX, corner.viewY }, { 90, 55 })
    t:equal({ sprites.getSize("hero", 3) }, { 2, 2 })
    t:expectError("has no frame 0; choose one from 1", function() sprites.draw("hero", 0) end)
end)

test("an image that is named as a sheet is told apart", function(t)
    t:expectError("cut up the image of that name first", function() hero({ sheet = BULLET }) end)
end)
