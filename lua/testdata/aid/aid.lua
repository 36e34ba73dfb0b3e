-- Helpers for the tests beside this folder. Its name makes it load first.
local aid = {}

local function same(a, b)
    if type(a) ~= "table" or type(b) ~= "table" or umg.isEntity(a) or a == b then return a == b end
    for key, value in pairs(a) do
        if not same(value, b[key]) then return false end
    end
    for key in pairs(b) do
        if a[key] == nil then return false end
    end
    return true
end

function aid.equal(got, want)
    if not same(got, want) then error(("got %s, want %s"):format(umg.inspect(got), umg.inspect(want)), 2) end
end

-- Checks that fn raises a message containing text, from the line that calls this.
function aid.fails(text, fn)
    local ok, message = pcall(fn)
    local _, here = pcall(error, "", 3)
    if ok then error("no error, want " .. text, 2) end
    if not message:find(text, 1, true) or message:sub(1, #here) ~= here then
        error(("got %q, want %q at this line"):format(message, text), 2)
    end
end

-- Runs fn from the first tick. Each call of its argument waits for the next tick, and so for a flush.
function aid.test(fn)
    local thread = coroutine.create(fn)
    local handle
    handle = umg.on("@update", function()
        local ok, message = coroutine.resume(thread, coroutine.yield)
        if coroutine.status(thread) == "dead" then handle:cancel() end
        if not ok then error(message, 0) end
    end)
    umg.on("@quit", function() assert(coroutine.status(thread) == "dead", "a test did not finish") end)
end

umg.expose("aid", aid)
