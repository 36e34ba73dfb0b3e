local equal, fails = aid.equal, aid.fails

equal({ math.clamp(5, 0, 3), math.clamp(-1, 0, 3), math.round(2.5), math.round(-2.6) }, { 3, 0, 3, -3 })
equal({ math.normalize(3, 4) }, { 0.6, 0.8, 0 })
equal({ math.normalize(0, 0, 0) }, { 0, 0, 0 })
equal({ math.distance(3, 4), math.distance(2, 3, 6), math.distance(umg.spawn({ x = 4, y = 5 }), { x = 1, y = 1 }) }, { 5, 7, 5 })
fails("y of argument 2 must be a number, not nil", function() math.distance({ x = 1, y = 1 }, { x = 1 }) end)

local cleared = { 1, 2, a = 3 }
table.clear(cleared)
equal(next(cleared), nil)
equal(table.move({ 1, 2, 3 }, 1, 2, 2), { 1, 1, 2 })
equal(table.shallowCopy({ a = 1 }, { b = 2 }), { a = 1, b = 2 })
local original = setmetatable({ inner = {}, ent = umg.spawn({}) }, {})
original.self = original
local copy = table.deepCopy(original)
assert(copy.self == copy and copy.inner ~= original.inner and copy.ent == original.ent and getmetatable(copy) == getmetatable(original))

local rng, twin = love.math.newRandomGenerator(7), love.math.newRandomGenerator()
assert(type(rng) == "userdata" and rng:typeOf("RandomGenerator") and not rng:typeOf("Transform"))
twin:setSeed(7)
local shuffled = table.shuffle({ 1, 2, 3, 4, 5, 6, 7, 8 }, rng)
equal(shuffled, table.shuffle({ 1, 2, 3, 4, 5, 6, 7, 8 }, twin))
assert(table.concat(shuffled) ~= "12345678")
table.sort(shuffled)
equal(table.concat(shuffled), "12345678")
local state, rolled = rng:getState(), rng:random(1, 1e9)
rng:setState(state)
equal(rng:random(1, 1e9), rolled)
equal({ table.random({ "only" }, rng), table.random({}), love.math.random(4, 4) }, { "only", nil, 4 })
equal(table.random({ "a", "b", "c" }, function(_, high) return high end), "c")

local transform = love.math.newTransform():translate(10, 0):rotate(math.pi / 2):scale(2)
local x, y = transform:transformPoint(1, 0)
equal({ math.round(x), math.round(y) }, { 10, 2 })
x, y = (transform * transform:inverse()):transformPoint(3, 4)
equal({ math.round(x), math.round(y) }, { 3, 4 })
equal({ love.math.newTransform(5, 5, 0, 2, 2, 1, 1):transformPoint(1, 1) }, { 5, 5 })

equal(json.encode({ a = { 1, 2.5, "<x>\n" }, b = true, c = {} }), '{"a":[1,2.5,"<x>\\n"],"b":true,"c":[]}')
equal(json.decode('{"a": [1, {"b": null}], "c": "\\u00e9"}'), { a = { 1, {} }, c = "é" })
fails("line 2: invalid character", function() json.decode('{\n"a" 1}') end)
cleared.me = cleared
fails("contains itself", function() json.encode(cleared) end)
fails("cannot hold a function", function() json.encode({ print }) end)

equal(umg.inspect({ 1, "a", { 2 } }), '{ 1, "a", { 2 } }')
equal(umg.inspect({ a = { b = cleared } }, { depth = 1 }), "{\n  a = {...}\n}")
assert(umg.melt == error)
umg.log.fatal("only logs", 1)
