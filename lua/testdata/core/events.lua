local equal, fails, test = aid.equal, aid.fails, aid.test

umg.defineEvent("events:frozen", { "target: entity", "seconds: number", "source: entity?" })
umg.defineEvent("events:loose")
umg.defineEvent("events:late", { "label: string", "ent: entity?" })

do -- order, and changes in the middle of a dispatch
    local log, second = {}, nil
    local function note(name) return function() log[#log + 1] = name end end
    umg.on("events:loose", 5, note("last"))
    umg.on("events:loose", function()
        second:cancel()
        umg.on("events:loose", { order = 9 }, note("added"))
    end)
    second = umg.on("events:loose", note("cancelled"))
    umg.on("events:loose", note("kept"))
    umg.on("events:loose", note("first"), -10)
    umg.call("events:loose")
    equal(log, { "first", "kept", "last" })
end

do -- filters see a grant at once
    local seen = {}
    components.project("ice", "cold")
    umg.on("events:frozen", { with = { "cold" } }, function(target, seconds) seen[target] = seconds end)
    local ent = umg.spawn({})
    umg.call("events:frozen", ent, 1)
    equal(seen[ent], nil)
    ent.ice = true
    umg.call("events:frozen", ent, 2)
    equal(seen[ent], 2)
end

local ent = umg.spawn({})
fails('no event "events:frozn"; try "events:frozen"', function() umg.call("events:frozn") end)
fails('try "@tick"', function() umg.on("tick", print) end)
fails('argument 2: seconds must be a number, not the string "2"', function() umg.call("events:frozen", ent, "2") end)
fails("target must be an entity, not nil", function() umg.call("events:frozen") end)
fails("takes 3 arguments, but got 4", function() umg.call("events:frozen", ent, 1, ent, 1) end)
fails("only the engine calls", function() umg.call("@tick", 1) end)
fails("belong to the engine", function() umg.defineEvent("@mine") end)
fails('only mod other may define "other:x"; try "events:x"', function() umg.defineEvent("other:x") end)
fails("already defined by events", function() umg.defineEvent("events:loose") end)
fails('unknown type "numbr"; try "number"', function() umg.defineEvent("events:bad", { "n: numbr" }) end)
fails('has no field "oder"; try "order"', function() umg.on("events:loose", { oder = 1 }, print) end)
fails("a filter would never match", function() umg.on("@tick", { with = { "x" } }, print) end)
fails("exactly one function", function() umg.on("events:loose", 5) end)
fails("call it with a colon", function() umg.on("events:loose", print).cancel() end)
fails("seconds must be a number, not NaN", function() umg.after(0 / 0, "events:loose") end)

test(function(wait)
    local log, start = {}, umg.getWorldTime()
    umg.on("events:late", function(label) log[label] = math.round((umg.getWorldTime() - start) * 60) end)
    local doomed = umg.spawn({})
    umg.after(0, "events:late", "zero")
    umg.after(0.1 + 0.2, "events:late", "exact", ent)
    umg.after(0.1, "events:late", "cancelled"):cancel()
    umg.after(0.1, "events:late", "dropped", doomed)
    doomed:delete()
    for _ = 1, 20 do wait() end
    equal(log, { zero = 1, exact = 18 })
end)

do -- questions
    local function asked(reducer, ...)
        local name, answers = "events:" .. tostring(reducer) .. select("#", ...), { ... }
        umg.defineQuestion(name, reducer)
        for i = 1, select("#", ...) do umg.answer(name, function() return answers[i] end) end
        return umg.ask(name)
    end
    equal(asked("or"), nil)
    equal(asked("or", false, nil, "yes"), "yes")
    equal(asked("and", true, nil, false), false)
    equal(asked("add", 1, nil, 2), 3)
    equal(asked("multiply", 2, 3), 6)
    equal(asked("min", 2, nil, -3), -3)
    equal(asked("max", 2, 3), 3)
    fails('no reducer "mulitply"; try "multiply"', function() umg.defineQuestion("events:q", "mulitply") end)
    fails("is an event; use umg.on", function() umg.ask("events:loose") end)

    umg.defineQuestion("events:isImmune", "or", { "target: entity" })
    umg.answer("events:isImmune", { with = { "yeti" } }, function() return true end)
    equal(umg.ask("events:isImmune", ent), nil)
    equal(umg.ask("events:isImmune", umg.spawn({ yeti = true })), true)
end
