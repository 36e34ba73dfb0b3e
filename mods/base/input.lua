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

-- A game for one may have its own meaning for this name.
local together = umg.getMaxPlayers() ~= nil
if together then
    ---The player whose input and cameraTarget these are. Only a game with `players` has it.
    components.define("player", { "integer", min = 1, max = umg.getMaxPlayers() })
end

local controlled = umg.group("input")

umg.on("@update", -math.huge, function()
    for i = 1, #controlled do
        local ent = controlled[i]
        local player = together and umg.player(ent.player or 1) or input
        local moveX, moveY = player.getAxis("left", "right"), player.getAxis("up", "down")
        local length = math.max(math.sqrt(moveX * moveX + moveY * moveY), 1)
        local actions = ent.input
        player.read(actions)
        actions.moveX, actions.moveY = moveX / length, moveY / length
    end
end)
