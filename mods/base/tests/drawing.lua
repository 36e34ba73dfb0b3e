local graphics = umg.graphics
local BULLET = "normalHandgunBullet"

local function kindsOf(drawn)
    local kinds = {}
    for i, thing in ipairs(drawn) do
        kinds[i] = thing.kind
    end
    return kinds
end

test("each look makes an entity drawable, until the last one goes", function(t)
    for name, value in pairs({ image = BULLET, circle = {}, particles = {}, text = {}, nametag = {} }) do
        local ent = umg.spawn({ [name] = value })
        t:equal(ent.drawable, true, name)
        ent:removeComponent(name)
        t:flush()
        t:equal(ent.drawable, nil, name)
    end
end)

test("one entity may have every look", function(t)
    umg.spawn({ x = 0, y = 0, image = BULLET, circle = {}, particles = { rate = 0 }, nametag = {}, controller = "Ada" })
    t:step()
    t:equal(kindsOf(t:draw()), { "image", "circle", "rectangle", "text" })
    t:near(t:draw("text", "Ada")[1].viewY, 360 - 20, 10)
end)

test("a frame is ground, entities by depth, effects and the HUD", function(t)
    for _, event in ipairs({ "drawHud", "drawEffects", "drawGround" }) do
        umg.on(event, function()
            graphics.print(event, 0, 0)
        end)
    end
    umg.spawn({ x = 0, y = 0, drawDepth = 2, text = { value = "above" } })
    umg.spawn({ x = 0, y = 0, drawDepth = -1, text = { value = 7 } })
    umg.spawn({ x = 9000, y = 0, image = BULLET })
    t:step()
    local names = {}
    for i, thing in ipairs(t:draw()) do
        names[i] = thing.name .. "@" .. thing.viewX
    end
    t:equal(names, { "drawGround@640", "7@640", "above@640", "drawEffects@640", "drawHud@0" })
end)

test("text shows a component as it changes, or else its default", function(t)
    local ent = umg.spawn({ x = 0, y = 0, text = { component = "score", default = "none" } })
    t:step()
    t:equal(t:draw("text")[1].name, "none")
    ent.score = 12
    t:step()
    t:equal(t:draw("text")[1].name, "12")
end)

test("color and opacity tint an entity", function(t)
    umg.spawn({ x = 0, y = 0, image = BULLET, color = { 1, 0, 0 }, opacity = 0.5, circle = { color = "blue" } })
    t:step()
    t:equal(t:draw("image")[1].color, { 1, 0, 0, 0.5 })
    t:equal(t:draw("circle")[1].color, { 0, 0, 1, 0.5 })
end)

test("circles and text keep their order among handlers", function(t)
    for _, order in ipairs({ 11, 9, -9, -11 }) do
        umg.on("drawEntity", { with = { "marked" }, order = order }, function()
            graphics.line(order, 0, 20, 20)
        end)
    end
    umg.spawn({ x = 0, y = 0, drawDepth = 1, circle = {}, text = { value = "plain" } })
    umg.spawn({ x = 0, y = 0, circle = { color = "red" }, text = { value = "marked", scale = 2 }, marked = true })
    t:step()
    t:equal(kindsOf(t:draw()), { "line", "circle", "line", "line", "text", "line", "circle", "text" })
    t:equal(t:draw("line")[2].color, { 1, 1, 1, 1 })
    t:equal(t:draw("line")[4].viewX, 651)
end)

test("calling drawEntity draws a circle and text anywhere", function(t)
    local ent = umg.spawn({ x = 5, y = 0, hidden = true, circle = {}, text = { value = "portrait" } })
    umg.on("drawHud", function()
        graphics.translate(100, 50)
        umg.call("drawEntity", ent)
    end)
    t:step()
    t:equal(kindsOf(t:draw()), { "circle", "text" })
    t:equal(t:draw("circle")[1].viewX, 105)
end)

test("text is what tostring gives", function(t)
    local named = setmetatable({}, { __tostring = function() return "named" end })
    local other = umg.spawn({})
    local want = {}
    for i, value in ipairs({ "a", 0.1, 1e100, true, false, named, other }) do
        umg.spawn({ x = 0, y = 0, drawDepth = i, text = { value = value } })
        umg.spawn({ x = 0, y = 0, drawDepth = i, text = { component = "shown", value = "no" }, shown = value })
        want[#want + 1] = tostring(value)
        want[#want + 1] = tostring(value)
    end
    want[#want + 1] = tostring(umg.spawn({ x = 0, y = 0, drawDepth = 99, text = { component = "id" } }).id)
    t:step()
    local names = {}
    for i, thing in ipairs(t:draw("text")) do
        names[i] = thing.name
    end
    t:equal(names, want)
end)

test("text whose entity is out of view shows if it reaches in", function(t)
    umg.spawn({ x = -700, y = 0, text = { value = "WWWWWWWWWWWW" } })
    umg.spawn({ x = -700, y = 0, text = { value = "W" } })
    t:step()
    t:equal(#t:draw("text"), 1)
end)

test("a background that is no colour is reported", function(t)
    umg.spawn({ x = 0, y = 0, text = { value = "a", background = "ornage" } })
    t:step()
    t:expectError('try "orange"', function()
        t:draw()
    end)
end)

test("a handler that fails between push and pop spoils no other", function(t)
    umg.on("drawHud", function()
        graphics.push()
        graphics.translate(50, 50)
        graphics.setColor("red")
        error("oops")
    end)
    local color
    umg.on("drawHud", function()
        color = { graphics.getColor() }
    end)
    t:expectError("oops", function()
        t:draw()
    end)
    t:equal(color, { 1, 1, 1, 1 })
end)

test("particles come and go", function(t)
    graphics.burst(0, 0, { count = 5, lifetime = 1 })
    t:wait(0.5)
    t:equal(#t:draw("image", "dot"), 5)
    t:wait(0.6)
    t:equal(#t:draw(), 0)
end)

test("the camera follows its target, and a shake moves only the picture", function(t)
    local ent = umg.spawn({ x = 100, y = 0, circle = {}, cameraTarget = {} })
    t:step()
    t:equal({ graphics.getCamera() }, { 100, 0, 1, 0 })
    ent.x = 200
    t:step()
    t:near(graphics.getCamera(), 115.35, 0.01)
    t:wait(2)
    base.camera.shake(20, 1)
    t:step()
    local shaken = t:draw("circle")[1]
    t:ok(math.abs(shaken.viewX - 640) + math.abs(shaken.viewY - 360) > 1, "shaken")
    t:near(graphics.getCamera(), 200, 0.01)
    t:wait(1)
    t:near(t:draw("circle")[1].viewX, 640, 0.01)
end)

test("mistakes say what was meant", function(t)
    local current
    umg.on("drawHud", function()
        current()
    end)
    local function inFrame(draw)
        return function()
            current = draw
            t:draw()
        end
    end
    for text, mistake in pairs({
        ['try "normalHandgunBullet"'] = function() umg.spawn({ image = "normalHandgunBulet" }) end,
        ['try "radius"'] = function() umg.spawn({ circle = { raduis = 1 } }) end,
        ['try "lifetime"'] = function() umg.spawn({ particles = { lifetim = 1 } }) end,
        ['try "orange"'] = function() umg.spawn({ circle = { color = "ornage" } }) end,
        ["effect.count must be a number from 0 to 1000"] = function() graphics.burst(0, 0, { count = 1e9 }) end,
        ["zoom must be"] = function() graphics.setCamera(0, 0, 0) end,
        ['no sound "boom"'] = function() umg.audio.play("boom") end,
        ---@diagnostic disable-next-line: param-type-mismatch
        ['try "fill"'] = inFrame(function() graphics.circle("fil", 0, 0, 1) end),
        ["got 3 coordinates"] = inFrame(function() graphics.line(1, 2, 3) end),
        ["nothing to pop"] = inFrame(function() graphics.pop() end),
        ["read-only"] = inFrame(function() graphics.setCamera(0, 0) end),
        ["not inside"] = inFrame(function() graphics.drawPart(BULLET, 0, 0, 99, 99) end),
        ["the frame is full"] = inFrame(function()
            while true do
                graphics.rectangle("fill", 0, 0, 1280, 720)
            end
        end),
    }) do
        t:expectError(text, mistake)
    end
end)
