-- Copies, saves and loads thousands of objects among plain values. On wasm, Go 1.26
-- crashes if a map of that many is asked for a nil interface.
local hoard = {}

umg.on("@createWorld", function()
    for i = 1, 3000 do
        hoard[i] = { worth = i, name = "coin " .. i, spend = function() return i end }
    end
    umg.storage.copy = table.deepCopy(hoard)
end)

umg.on("@tick", function()
    umg.spawn({ worth = hoard[math.random(#hoard)].spend() + umg.storage.copy[1].worth })
end)
