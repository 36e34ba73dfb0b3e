-- v2.umgsave was saved from this file, which must therefore never change. It has a coroutine
-- suspended at each point of each script below, so it fails if a later compiler needs a
-- value that format 2 did not keep, or names a function or a node in another way.
local function Y(...)
    coroutine.yield()
    return ...
end

local function list(...) return select("#", ...) .. ":" .. table.concat({ ... }, ",") end

local Slow = {}
local function box(x) return setmetatable({ x = x }, Slow) end
local function open(v) return type(v) == "table" and rawget(v, "x") or v end
function Slow.__index(self, key) return key == "plus" and Y(function(_, y) return self.x + y end) or Y(self.x) end
function Slow.__newindex(self, _, value) self.x = self.x + Y(value) end
function Slow.__add(a, b) return Y(open(a) + open(b)) end
function Slow.__unm(a) return Y(-a.x) end
function Slow.__call(a, b) return Y(a.x + b) end
function Slow.__concat(a, b) return Y(open(a) .. open(b)) end
function Slow.__lt(a, b) return Y(a.x < b.x) end
function Slow.__eq(a, b) return Y(a.x == b.x) end

local scripts = {
    function(a, b) return list(a, b, 3, Y(4), -a + Y(b) * 2, Y(5, 6)) end,
    function(a, ...) return list(a .. Y(1) .. "x" .. Y(2), Y(...), select("#", ...), ...) end,
    function(a, b) return a < Y(b) and Y(nil) or not Y(false) and ("%d%d"):format(a, Y(b)) end,
    function(a) return list(unpack({ a, Y(1), Y(2) })) .. ({ p = a, q = Y(3) }).p .. list(unpack({ a, [Y(9)] = Y(4), Y(5, 6) })) end,
    function(a, b) return list(box(a).any, box(a)[b], box(a):plus(Y(b)), b + box(a), -box(b), box(a)(b)) end,
    function(a, b) return list(a .. box(1) .. box(2) .. b, box(a) < box(b) and 1, box(a) <= box(b) and 2, box(a) == box(a) and 3) end,
    function(a)
        local p, q, r = box(1), box(2), {}
        p.one, q[Y(a)], r.three = Y(10), 20, Y(30)
        return list(p.x, q.x, r.three)
    end,
    function(a) return list(select(2, pcall(Y, a)), select(2, xpcall(function() error(Y("e"), 0) end, function(e) return e .. a end))) end,
    function(a, b)
        local text = ""
        for i = a, b do text = text .. Y(i) end
        for i = Y(b), Y(a), -Y(1) do text = text .. Y(i) end
        for i, v in ipairs({ "p", "q" }) do text = text .. Y(i) .. v end
        for k, v in pairs({ 1, r = 2, s = 3 }) do text = text .. Y(k) .. v end
        for word in ("to be"):gmatch("%a+") do text = text .. Y(word) end
        for i in function(_, i) return i < b and Y(i + 1) or nil end, nil, 0 do text = text .. i end
        for ent in umg.group("name") do text = text .. Y(ent).name end
        return text
    end,
    function(a)
        local n = 0
        local function add(x) n = n + Y(x) end
        while Y(n) < 2 do add(a) end
        repeat local step = Y(1) add(step) until Y(n) > 2 + step
        ::again::
        add(1)
        if n < 6 then goto again end
        return n
    end,
}

local function finish(co)
    local ok, result
    repeat ok, result = coroutine.resume(co, 1, 2) until coroutine.status(co) == "dead"
    assert(ok, result)
    return result
end

local suspended, rings = {}, 0
local shelf = { { name = "clock", wound = 0 }, { name = "vase", wound = 0 } }
local keeper, dice = umg.spawn({ name = "Ada" }), love.math.newRandomGenerator(1)
local count = coroutine.wrap(function() for i = 1, math.huge do coroutine.yield(i) end end)
local once
once = umg.on("@tick", function()
    shelf[1].wound = shelf[1].wound + 1
    once:cancel()
end)

umg.on("@createWorld", function()
    umg.spawn({ name = "Bo" })
    for _, script in ipairs(scripts) do
        for steps = 0, math.huge do
            local co = coroutine.create(script)
            for _ = 1, steps do assert(coroutine.resume(co, 1, 2)) end
            if coroutine.status(co) == "dead" then break end
            table.insert(suspended, { script = script, co = co })
        end
    end
    umg.defineEvent("heirloom:ring")
    umg.on("heirloom:ring", function() rings = rings + 1 end)
    components.project("name", "title", function(ent) return "Dr " .. ent.name end)
    umg.task(keeper, function(ent)
        while true do ent.heard = umg.waitFor("heirloom:ring") end
    end)
    umg.task(function()
        for hour = 1, math.huge do
            umg.wait(0.1)
            umg.call("heirloom:ring", hour + count() * dice:random(1))
        end
    end)
    umg.storage.label = tostring(shelf)
end)

umg.on("@quit", function()
    for _, entry in ipairs(suspended) do
        assert(finish(entry.co) == finish(coroutine.create(entry.script)))
    end
    print(#suspended, rings, keeper.heard, keeper.title, shelf[1].wound, umg.storage.label == tostring(shelf))
end)
