local equal, test = aid.equal, aid.test

components.define("bag", { items = "number[]" })
local sleeper = umg.defineEntityType("sleeper", { init = function(ent, name) ent.dream = coroutine.yield(name) end })

do -- the engine's objects hide their metatables
    local ent = umg.spawn({ bag = {} })
    for _, object in ipairs({ ent, ent.bag, ent.bag.items, umg.group("bag"), sleeper, umg.on("@quit", os.clock), umg.settings }) do
        equal(getmetatable(object), false)
    end
end

do -- a name that one line has read as a method, or as nothing, may become a component
    local ent = umg.spawn({})
    local function read() return ent.clone, ent.newcomer end
    for _ = 1, 3 do assert(type(read()) == "function" and select(2, read()) == nil) end
    ent.clone, ent.newcomer = 1, 2
    test(function(wait)
        wait()
        for _ = 1, 600 do equal({ read() }, { 1, 2 }) end
    end)
end

test(function() -- an init may yield
    for _, spawn in ipairs({ sleeper, function(...) return umg.spawn("sleeper", nil, ...) end }) do
        local resume = coroutine.wrap(function() return spawn("asleep") end)
        equal(resume(), "asleep")
        equal(resume("sheep").dream, "sheep")
    end
end)
