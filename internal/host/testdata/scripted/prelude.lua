-- What every generated game of scripted_test.go starts with. The generated part follows it
-- in the same file, and so shares these locals.
-- luacheck: ignore

local Y -- waits, in a task or a plain coroutine, and then returns its arguments

local function note(...)
    local words = {}
    for i = 1, select("#", ...) do words[i] = tostring((select(i, ...))) end
    print("game " .. table.concat(words, " "))
end

local gold, calls = 0, { n = 0 }
local bag, seen = { 3, 1, 2, kind = "bag" }, {}
local upgrades = { { name = "speed", level = 0 }, { name = "damage", level = 0 }, { level = 5 }, { level = 5 } }
local chosen = upgrades[1]
local dice = love.math.newRandomGenerator(7)
local weak = setmetatable({}, { __mode = "k" })
local closures, coroutines, handles, index = {}, {}, {}, {}
total = 0

function Y(...)
    if calls.plain then coroutine.yield() elseif math.random(6) == 1 then umg.waitFor("game:ping") else umg.wait(math.random(0, 2) / 60) end
    return ...
end

local function N(x) return (tonumber(x) or 1) % 1000 end
local function sum(...)
    local all = 0
    for i = 1, select("#", ...) do all = all + N(Y((select(i, ...)))) end
    return all + select("#", ...)
end
local function tail(x) return sum(x, 2) end
local function size(t)
    local all = 0
    for key, value in pairs(t) do all = (all * 3 + #tostring(key) + N(value)) % 997 end
    return all
end
local function counter(step)
    local count = 0
    return function() count = count + step return count end, function() return count end
end
local bump, peek = counter(3)
local function range(limit)
    return function(_, i) if i < limit then return Y(i + 1) end end, nil, 0
end

local Slow = {}
local function box(x) return setmetatable({ x = x }, Slow) end
local function open(v) return type(v) == "table" and rawget(v, "x") or N(v) end
function Slow.__index(self, key) return key == "plus" and Y(function(_, y) return self.x + y end) or Y(self.x) end
function Slow.__newindex(self, _, value) self.x = self.x + Y(value) end
function Slow.__add(a, b) return Y(open(a) + open(b)) end
function Slow.__unm(a) return Y(-a.x) end
function Slow.__call(a, b) return Y(a.x + b) end
function Slow.__concat(a, b) return Y(open(a) .. open(b)) end
function Slow.__lt(a, b) return Y(a.x < b.x) end
function Slow.__eq(a, b) return Y(a.x == b.x) end

local function any(list) return #list > 0 and list[math.random(#list)] or nil end
local function take(list) return #list > 0 and table.remove(list, math.random(#list)) or nil end

components.define("gem", { carats = "number", cuts = { "list", of = "number", default = {} } })
umg.defineEvent("game:ping")
umg.defineEvent("game:call")
umg.defineQuestion("game:worth", "add")
umg.on("game:call", function(callback) callback() end)
umg.defineEntityType("game:mob", { mob = true, upgrades = upgrades, age = 0 })

local mobs, shots, shooters = umg.group("mob"), umg.group("projectile"), umg.group("weapon")
mobs:onAdded(function(ent) index[ent] = { born = gold } gold = gold + 1 end)
mobs:onRemoved(function(ent) total = total + index[ent].born index[ent] = nil end)

local hero = umg.spawn({ mob = true, age = 0, gem = { carats = 1, cuts = { 1 } } })
local gem, cuts = hero.gem, hero.gem.cuts
local words = ("one two three four five six"):gmatch("%a+")
local steps = coroutine.wrap(function() for i = 1, math.huge do coroutine.yield(i) end end)
steps()
handles[1] = umg.on("@tick", function() calls.n = calls.n + 1 end)
handles[2] = umg.after(0.5, "game:call", function() note("half a second") end)
handles[3] = umg.task(function() for i = 1, math.huge do umg.wait(0.1) gold = gold + i end end)

umg.on("@tick", function()
    for i = #coroutines, 1, -1 do
        calls.plain = true
        local resumed, why = coroutine.resume(coroutines[i], i)
        calls.plain = nil
        assert(resumed, why)
        if coroutine.status(coroutines[i]) == "dead" then table.remove(coroutines, i) end
    end
end)

umg.on("@quit", function()
    note(gold, total, calls.n, size(bag), size(seen), peek(), chosen.level, size(upgrades[3]), size(upgrades[4]))
    note(dice:random(100), steps(), words(), umg.exists(hero), gem.carats, #cuts, #mobs, umg.ask("game:worth"), {})
end)
