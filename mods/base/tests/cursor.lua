local graphics = umg.graphics

test("an image as the cursor is drawn at the pointer", function(t)
    t:moveMouse(30, 40)
    t:step()
    graphics.setCursor("normalHandgunBullet")
    local cursor = t:draw("image")[1]
    t:near(cursor.viewX, 30, 0.5)
    t:near(cursor.viewY, 40, 0.5)
    graphics.setCursor("hand")
    t:equal(#t:draw("image"), 0)
end)

test("a wrong cursor or rumble is explained", function(t)
    t:expectError('try "crosshair"', function() graphics.setCursor("crosshairs") end)
    t:expectError('try "normalHandgunBullet"', function() graphics.setCursor("normalHandgunBulet") end)
    t:expectError("from 0 to 1", function() umg.input.rumble(-1) end)
    t:equal(graphics.isCalm(), false)
end)
