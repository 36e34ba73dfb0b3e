umg.defineEvent("tasks:bell")
umg.defineQuestion("tasks:time", "add")
local function tick() return math.round(umg.getWorldTime() * 60) end

aid.fails("only a task can wait", function() umg.wait(1) end)
aid.fails("write umg.task(function() ... end)", function() umg.task({}) end)
aid.fails("give it a function after the entity", function() umg.task(umg.spawn({})) end)

-- A task runs at once, and sleeps as umg.after counts, in order with delayed calls.
aid.test(function(wait)
    local log, start = {}, tick()
    local function note(what) log[#log + 1] = what .. (tick() - start) end
    umg.defineEvent("tasks:note")
    umg.on("tasks:note", note)
    umg.after(0.05, "tasks:note", "before")
    umg.task(function()
        note("now")
        umg.wait(0.05)
        note("slept")
        umg.wait()
        note("next")
        umg.wait(0)
        coroutine.yield()
        note("later")
    end)
    umg.after(0.05, "tasks:note", "after")
    aid.equal(log, { "now0" })
    for _ = 1, 8 do wait() end
    aid.equal(log, { "now0", "before3", "slept3", "after3", "next4", "later6" })
end)

-- Waiters wake in order, before handlers, and never to the call in which they began to wait.
do
    local log = {}
    local function listen(name)
        return umg.task(function()
            while true do
                local a, b = umg.waitFor("tasks:bell")
                log[#log + 1] = name .. a .. b
            end
        end)
    end
    local first, once = listen("a"), nil
    once = umg.on("tasks:bell", -1e9, function()
        log[#log + 1] = "handler"
        listen("c")
        once:cancel()
    end)
    listen("b")
    umg.call("tasks:bell", 1, 2)
    first:cancel()
    umg.call("tasks:bell", 3, 4)
    aid.equal(log, { "a12", "b12", "handler", "b34", "c34" })
end

-- A task ends with its entity, with its handle, or with its own cancel at its next wait.
aid.test(function(wait)
    local steps, owner, own = { 0, 0, 0 }, umg.spawn({}), nil
    local function count(i) return function() while true do steps[i] = steps[i] + 1 umg.wait() end end end
    umg.task(owner, function(ent)
        assert(ent == owner)
        count(1)()
    end)
    local second = umg.task(count(2))
    own = umg.task(function()
        umg.wait()
        own:cancel()
        count(3)()
    end)
    wait()
    owner:delete()
    second:cancel()
    second:cancel()
    umg.task(owner, error)
    for _ = 1, 3 do wait() end
    aid.equal(steps, { 2, 2, 1 })
end)

-- Only the task's own code can wait, but it can inside pcall, sort and other tasks' starts.
umg.task(function()
    aid.fails("seconds must be 0 or more", function() umg.wait(-1) end)
    aid.fails("is a question", function() umg.waitFor("tasks:time") end)
    aid.fails("do not run while it is drawn", function() umg.waitFor("@draw") end)
    assert(select(2, coroutine.resume(coroutine.create(umg.wait))):find("only a task itself can wait"))
    umg.task(function() umg.wait() end)
    assert(pcall(umg.wait))
    table.sort({ 2, 1 }, function() return umg.wait() end)
    error("reached the end") --! reached the end
end)

-- An error or a runaway ends that task alone.
umg.task(function() error({}) end) --! error object is a table value
umg.task(function()
    umg.wait()
    while true do end --! instruction budget exhausted
end)
local survived = false
umg.task(function()
    umg.wait(0.1)
    survived = true
end)
umg.on("@quit", function() assert(survived) end)
