local function count(sheet, tag)
    local found = 0
    for _, ent in ipairs(umg.group("sprite")) do
        if ent.sprite.sheet == sheet and ent.sprite.tag == tag then
            found = found + 1
        end
    end
    return found
end

test("each torch burns once it is lit, and the fastest is lit in the file's 450 ms", function(t)
    t:step(26)
    t:equal(count("torch", "burn"), 0)
    t:step()
    t:equal(count("torch", "burn"), 1)
    t:wait(4)
    t:equal(count("torch", "burn"), 8)
end)

test("a torch stands on its pivot, whatever its frame", function(t)
    t:step()
    for _, torch in ipairs(t:draw("image", "torch")) do
        t:equal(torch.y, 62 - 14)
    end
end)

test("two slimes are behind their trees, and two in front", function(t)
    t:step()
    local order = {}
    for _, drawn in ipairs(t:draw("image")) do
        if drawn.y > 80 and drawn.y < 110 then
            order[#order + 1] = drawn.name
        end
    end
    t:equal(order, { "slime", "slime", "tree", "tree", "tree", "tree", "slime", "slime" })
end)

test("the hurt flash, and the dead splat and go", function(t)
    t:step(38)
    t:equal({ #t:draw("image", "flash"), count("slime", "splat") }, { 3, 4 })
    t:wait(1)
    t:equal({ #t:draw("image", "flash"), count("slime", "splat") }, { 0, 0 })
end)
