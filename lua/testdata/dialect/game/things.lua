local equal, test = aid.equal, aid.test

local deaths = {}
umg.defineEntityType("game:empty", {})
umg.defineEntityType("game:goblin", {
    maxHp = 5,
    init = function(ent, x) ent.x, ent.hpAtInit = x, ent.hp end,
    onDeath = function(ent) deaths[ent] = ent.x end,
})
equal(next(server.entities), nil)

test(function(wait)
    local goblin = server.entities.goblin
    assert(goblin == entities["game:goblin"] and goblin:getTypename() == "game:goblin" and goblin.healthOwner == "game:goblin")
    local ent = goblin(3, "extra")
    assert(check.table(ent) and check.table(goblin) and check.table(umg.group()) and entities.empty():type() == "game:empty")
    equal({ ent:type(), ent:getEntityType() == goblin, ent.hpAtInit, ent.initSaw }, { "game:goblin", true, 5, 2 })
    assert(ent:isSharedComponent("maxHp") and ent:isRegularComponent("hp") and not ent:isRegularComponent("maxHp"))
    assert(ent:isOwned() and not ent:isClientSide() and umg.getEntity(ent.id) == ent and umg.getEntity(-1) == nil)
    ent:addComponent("name", "Grib")
    local regular = {}
    for name, value in ent:components() do regular[name] = value end
    equal(regular, { hp = 5, hpAtInit = 5, initSaw = 2, name = ent:getComponent("name"), x = 3 })
    wait()
    assert(health.living.places[ent] and umg.group():contains(ent))
    ent:delete()
    wait()
    assert(deaths[ent] == 3 and not health.living.places[ent])
    assert(umg.isEntity(ent) and not umg.exists(ent) and not umg.exists({}) and not umg.isEntity(nil))
end)

test(function(wait) -- false is a value, but joins no group
    local group, ent = umg.group("flag"), umg.spawn({ flag = false })
    wait()
    assert(ent.flag == false and ent:hasComponent("flag") and group:size() == 0)
    ent.flag = true
    wait()
    ent.flag = false
    wait()
    assert(group:len() == 1 and ({ [group] = true })[umg.view("flag")])
    for i, member in group:ipairs() do assert(i == 1 and member == ent) end
end)

test(function(wait) -- what an entity holds, it owns
    local sword, friend = umg.spawn({ sharp = 1 }), umg.spawn({})
    local hero = umg.spawn({ bag = { pockets = { sword } } })
    sword.holder, friend.pal = hero, umg.spawn({})
    local shallow = hero:shallowClone()
    hero:delete()
    assert(sword:isDeleted() and shallow.bag == hero.bag)
    local twin = hero:clone()
    local copy = twin.bag.pockets[1]
    friend:shallowDelete()
    wait()
    assert(umg.exists(twin) and umg.exists(copy) and copy ~= sword and copy.holder == twin and copy.sharp == 1)
    assert(not umg.exists(sword) and umg.exists(friend.pal))
end)

test(function() -- neither kind of clone runs init
    local ent = entities.goblin(1)
    ent.hp = 2
    equal({ ent:clone().hp, ent:shallowClone().hp }, { 2, 2 })
end)
