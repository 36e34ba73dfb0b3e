local living = umg.view("hp")
living:onAdded(function(ent) health.living:add(ent) end)
living:onRemoved(function(ent)
    health.living:remove(ent)
    if ent.onDeath then ent:onDeath() end
end)

server.on("health:heal", function(sender, ent, amount)
    assert(sender == server.getHostClient())
    ent.hp = ent.hp + amount
end)

umg.on("@newEntityType", function(definition, name)
    if definition.maxHp then definition.healthOwner = name end
end)

umg.on("@entityInit", function(ent, ...)
    if ent.maxHp then ent.hp, ent.initSaw = ent.maxHp, select("#", ...) end
end)
