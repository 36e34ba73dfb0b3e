local equal, fails = aid.equal, aid.fails
local roll = require("roll")

assert(roll.name == "roll" and require("roll") == roll)

-- Userdata keeps its identity, methods and operators.
local six = roll.die(6)
assert((six + roll.die(4)):sides() == 10 and roll.echo(six) == six)

-- An argument comes back as itself, whatever it is.
local ent, ring = umg.spawn({}), { 1, 2, name = "ring" }
ring.next = ring
local a, b, c, d = roll.echo(ent, ring, nil, "text")
assert(a == ent and b == ring and c == nil and d == "text" and ring.next == ring)

-- The module calls back, and what it does to a table is seen.
local list = { 1, 2, 3, stale = true, keep = print }
roll.map(list, function(n) return { n * n } end)
equal(list, { { 1 }, { 4 }, { 9 }, keep = print })

fails("number expected, got string", function() roll.die("many") end)
fails("boom", function() roll.crash() end)
fails("no squares", function() roll.map({ 1 }, function() error("no squares") end) end)
fails("budget exhausted", function() roll.map({ 1 }, function() while true do end end) end)

local deep = {}
for _ = 1, 300 do deep = { deep } end
fails("nests more than 200 deep", function() roll.echo(deep) end)
