-- The actions that most games need, and the component that carries them to an entity.
local input = umg.input

input.define("left", "a", "left", "pad:leftx-", "pad:dpleft")
input.define("right", "d", "right", "pad:leftx+", "pad:dpright")
input.define("up", "w", "up", "pad:lefty-", "pad:dpup")
input.define("down", "s", "down", "pad:lefty+", "pad:dpdown")
input.define("shoot", "space", "mouse1", "pad:triggerright", "pad:a")
input.define("pause", "escape", "p", "pad:start")
input.define("confirm", "return", "kpenter", "pad:a")

---Before each @update it gets every action as true or false, and the direction moveX, moveY.
components.define("input", "table")

local controlled = umg.group("input")

umg.on("@update", -math.huge, function()
    if #controlled == 0 then
        return
    end
    local moveX, moveY = input.getAxis("left", "right"), input.getAxis("up", "down")
    local length = math.max(math.sqrt(moveX * moveX + moveY * moveY), 1)
    for i = 1, #controlled do
        local actions = controlled[i].input
        input.read(actions)
        actions.moveX, actions.moveY = moveX / length, moveY / length
    end
end)
