-- A still crowd in which every column differs from row to row.
components.define("stats", { strength = "number", title = "string", leader = "entity?", home = { x = "number", y = "number" } })

umg.on("@createWorld", function()
    local leader
    for i = 1, umg.settings.entities do
        leader = umg.spawn({
            x = i + 0.1, y = -i / 3, rot = i / 7, health = i, team = "team " .. i % 5, name = "villager " .. i,
            stats = { strength = i / 9, title = "rank " .. i % 100, leader = leader, home = { x = i / 3, y = i / 5 } },
            notes = umg.settings.tables and { i, mood = "calm", hunger = i / 3 } or nil,
        })
    end
end)
