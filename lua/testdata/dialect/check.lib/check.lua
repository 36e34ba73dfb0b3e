-- Type checks that trust type(), and a scheduler on coroutines.
local check, sleepers = {}, {}

function check.table(value) return type(value) == "table" end

function check.later(fn)
    table.insert(sleepers, coroutine.create(fn))
end

umg.on("@tick", function()
    for i = #sleepers, 1, -1 do
        local ok, message = coroutine.resume(sleepers[i])
        if not ok then umg.melt(debug.traceback(sleepers[i], message)) end
        if coroutine.status(sleepers[i]) == "dead" then table.remove(sleepers, i) end
    end
end)

umg.expose("check", check)
