local equal, fails, test = aid.equal, aid.fails, aid.test

components.define("age", "number")
components.define("age", "number")
components.define("wobble", { size = { "number", default = 40, min = 0 }, around = "entity?", marks = "number[]", extra = "any" })
components.define("bag", "table")
components.define("route", { "list", of = { x = "number", y = { "number", default = 7 } } })
umg.defineEntityType("components:shard", { age = 1, wobble = {}, bag = { coins = { 1 } }, tint = "blue" })

local ent = umg.spawn({ age = 0, wobble = { marks = { 1, 2 } } })
equal(ent.wobble, { size = 40, marks = { 1, 2 } })
fails('age must be a number, not the string "old"', function() ent.age = "old" end)
fails("age must be a number, not NaN", function() ent.age = 0 / 0 end)
fails("wobble.size must be a number of at least 0, not -1", function() ent.wobble.size = -1 end)
fails('wobble has no field "sise"; try "size"', function() ent.wobble = { sise = 1 } end)
fails('wobble has no field "sise"; try "size"', function() return ent.wobble.sise end)
fails("wobble.around must be an entity, not a table", function() ent.wobble.around = {} end)
fails("wobble must be a table of fields, not 5", function() ent.wobble = 5 end)
fails("marks[3] must be a number", function() ent.wobble.marks[3] = "x" end)
fails("route[1].x is missing", function() ent.route = { { y = 1 } } end)
fails("bag must be a table, not 1", function() ent.bag = 1 end)
fails("name must be a string", function() ent[1] = true end)
fails("cannot be a component", function() ent.id = 4 end)
fails("differently from mod components", function() components.define("age", "string") end)
fails('unknown type "strng"; try "string"', function() components.define("label", "strng") end)
fails('no field "defualt"; try "default"', function() components.define("label", { "string", defualt = "" }) end)
fails("the default of n must be a number of at least 1", function() components.define("n", { "number", default = 0, min = 1 }) end)
fails("not ready until every mod has loaded", function() umg.spawn("components:shard") end)
fails('no entity type "components:shrad"; try "components:shard"', function() umg.spawn("components:shrad") end)
equal(ent.age, 0)
equal(ent.wobble.size, 40)

local endless = {}
endless.inner = endless
fails("nests more than", function() components.define("endless", endless) end)
ent.early = 1
fails("declare it before its first use", function() components.define("early", "number") end)

do -- a table is copied in, and reading gives a live view
    local given, view = { size = 1 }, ent.wobble
    ent.wobble = given
    given.size = 2
    equal(view.size, 1)
    assert(view == ent.wobble and type(view) == "table")
    table.insert(view.marks, 5)
    table.insert(view.marks, 1, 4)
    equal(ent.wobble.marks, { 4, 5 })
    equal(table.remove(view.marks), 5)
    ent.route = { { x = 1 } }
    ent.route[1].x = 3
    equal(ent.route, { { x = 3, y = 7 } })
end

test(function(wait) -- declared components are each entity's own, and undeclared ones are shared
    local a, b = umg.spawn("components:shard"), umg.spawn("shard", { age = 5 })
    a.wobble.size, a.bag.coins[1], a.tint = 1, 9, "red"
    table.insert(a.wobble.marks, 1)
    wait()
    equal({ a.age, b.age, b.wobble.size, #b.wobble.marks, b.bag.coins[1] }, { 1, 5, 40, 0, 1 })
    equal({ a.tint, b.tint }, { "red", "blue" })
    a.tint = nil
    equal(a.tint, "blue")
end)

test(function(wait) -- one entity's string does not disturb another's number
    local a, b = umg.spawn({ mixed = 1 }), umg.spawn({ mixed = 2 })
    wait()
    a.mixed = "one"
    equal({ a.mixed, b.mixed }, { "one", 2 })
    wait()
    a.mixed, b.mixed = 0 / 0, -0.0
    wait()
    assert(a.mixed ~= a.mixed and b.mixed == 0)
end)

test(function(wait) -- deletion
    local target = umg.spawn({ age = 3, wobble = { size = 2 } })
    local id, keyed = target.id, { [target] = true }
    ent.wobble.around = target
    wait()
    target:delete()
    target:delete()
    assert(target:isDeleted() and umg.exists(target) and ent.wobble.around == target)
    wait()
    local reuser = umg.spawn({ age = 8, wobble = {} })
    assert(not umg.exists(target) and keyed[target] and reuser ~= target and reuser.id ~= id)
    equal({ target.age, target.wobble.size, target.id, ent.wobble.around }, { 3, 2, id })
    target.age, target.wobble.size = 99, 99
    wait()
    equal({ reuser.age, reuser.wobble.size }, { 8, 40 })
end)
