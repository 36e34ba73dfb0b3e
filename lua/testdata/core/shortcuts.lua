-- ent.name is read and written through caches, and ent[name] is not. They must always agree.
local NAMES = { "plain", "bounded", "flag", "shared", "clone", "late", "source", "granted" }
local VALUES = { 0, 1.5, -0.0, 7, 200, true, false, "idle", "busy", {}, 0 / 0 }

components.define("bounded", { "number", min = 0, max = 10 })
components.define("dial", { level = { "integer", default = 1 }, gain = { "number", default = 2 }, on = { "boolean", default = false } })
umg.defineEntityType("numbers", { shared = 3, flag = true })
umg.defineEntityType("tables", { shared = {}, plain = "kept" })

local get, set = {}, {}
for _, name in ipairs({ "level", "gain", "on", "dial", unpack(NAMES) }) do
    get[name] = loadstring("return (...)." .. name)
    set[name] = loadstring("local ent, value = ... ent." .. name .. " = value")
end

local function pick(list) return list[math.random(#list)] end

local function same(a, b) return rawequal(a, b) and (a ~= 0 or 1 / a == 1 / b) or a ~= a and b ~= b end

local function check(cached, plain, names)
    for _, name in ipairs(names) do
        local got, want = get[name](cached), plain[name]
        assert(same(got, want) and same(got, cached[name]), ("%s is %s, want %s"):format(name, tostring(got), tostring(want)))
    end
end

local function write(cached, plain, name)
    local value = math.random(8) > 1 and pick(VALUES) or nil
    local stored = pcall(set[name], cached, value)
    assert(stored == pcall(function() plain[name] = value end), name .. " was checked in one way only")
end

local function newTwins()
    local kind = pick({ "numbers", "tables" })
    return { umg.spawn(kind, { dial = {} }), umg.spawn(kind, { dial = {} }) }
end

aid.test(function(wait)
    local twins = {}
    for i = 1, 60 do twins[i] = newTwins() end
    for step = 1, 3000 do
        local at = math.random(#twins)
        local cached, plain = unpack(twins[at])
        local roll = math.random(100)
        if roll <= 2 then
            cached:shallowDelete()
            plain:shallowDelete()
            twins[at] = newTwins()
        elseif roll <= 25 then
            write(cached.dial, plain.dial, pick({ "level", "gain", "on" }))
        else
            write(cached, plain, pick(NAMES))
        end
        if step == 1500 then components.project("source", "granted", function(ent) return ent.source end) end
        if step % 100 == 0 then wait() end
        for _, pair in ipairs({ { cached, plain }, pick(twins) }) do
            check(pair[1], pair[2], NAMES)
            check(pair[1].dial, pair[2].dial, { "level", "gain", "on" })
        end
    end
end)
