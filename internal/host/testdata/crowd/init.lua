-- A still crowd in which every column differs from row to row. Each entity has numbers,
-- strings and a record, and may also hold a record inside another, or a Lua table.
local holding = umg.settings.holding
components.define("stats", { strength = "number", title = "string", leader = "entity?" })
components.define("errand", { home = { x = "number", y = "number" } })

umg.on("@createWorld", function()
    local leader
    for i = 1, umg.settings.entities do
        leader = umg.spawn({
            x = i + 0.1, y = -i / 3, rot = i / 7, health = i, team = "team " .. i % 5, name = "villager " .. i,
            stats = { strength = i / 9, title = "rank " .. i % 100, leader = leader },
            errand = holding == "nested" and { home = { x = i / 3, y = i / 5 } } or nil,
            notes = holding == "tables" and { i, mood = "calm", hunger = i / 3 } or nil,
        })
    end
end)
