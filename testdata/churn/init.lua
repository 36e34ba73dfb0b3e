-- Makes and frees the same things in every tick, so its memory should stay level.
local kept = {}

umg.defineEvent("churn:expire", { "ent: entity" })
umg.on("churn:expire", function(ent)
    ent:delete()
end)

umg.group("nametag"):onAdded(function(ent)
    ent.bag = { ent.id }
end)

umg.on("@tick", function()
    for i = 1, 8 do
        local ent = umg.spawn({ x = 50 * i, y = 0, health = 9, hitbox = { radius = 4 }, nametag = { value = "n" .. math.random() } })
        umg.spawn("base:bullet", { x = 50 * i, y = -20, vx = 0, vy = 600 })
        umg.after(0.1, "churn:expire", ent)
        umg.after(3600, "churn:expire", ent):cancel()
        umg.on("churn:expire", function() end):cancel()
        if umg.settings.leak then
            kept[#kept + 1] = i
        end
    end
end)
