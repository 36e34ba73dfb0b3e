umg.group("weapon"):onAdded(function(ent)
    ent.weapon.count, ent.weapon.spread = 5, 0.6
end)
