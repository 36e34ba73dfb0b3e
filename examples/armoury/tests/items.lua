test("each file of items is an entity type", function(t)
    t:equal({ umg.spawn("axe").price, umg.spawn("sword").price }, { 12, 30 })
end)

test("text that Notepad saved reads cleanly", function(t)
    t:equal(require("init"), { "Mind the edge.", "No refunds, café or not." })
end)
