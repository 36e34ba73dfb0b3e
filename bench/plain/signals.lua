-- A mod's own event system, with quests that listen to it: closures, varargs and pcall.
local Emitter = {}
Emitter.__index = Emitter

function Emitter.new() return setmetatable({ listeners = {}, queue = {}, failures = 0 }, Emitter) end

function Emitter:on(name, listener)
    local list = self.listeners[name] or {}
    self.listeners[name] = list
    list[#list + 1] = listener
    return function()
        for i, other in ipairs(list) do
            if other == listener then return table.remove(list, i) end
        end
    end
end

function Emitter:once(name, listener)
    local cancel
    cancel = self:on(name, function(...)
        cancel()
        return listener(...)
    end)
end

function Emitter:emit(name, ...)
    for _, listener in ipairs({ unpack(self.listeners[name] or {}) }) do
        local ok, problem = pcall(listener, ...)
        if not ok then self.failures = self.failures + (type(problem) == "table" and problem.code or 1) end
    end
end

function Emitter:post(...) table.insert(self.queue, { n = select("#", ...), ... }) end

function Emitter:flush()
    local queue = self.queue
    self.queue = {}
    for _, event in ipairs(queue) do self:emit(unpack(event, 1, event.n)) end
end

local function bind(action, first)
    return function(...) return action(first, ...) end
end

local function every(times, action)
    local seen = 0
    return function(...)
        seen = seen + 1
        if seen % times == 0 then action(...) end
    end
end

local function total(...)
    local result = 0
    for i = 1, select("#", ...) do result = result + (select(i, ...) or 0) end
    return result
end

local MONSTERS = { "rat", "bat", "ogre", "wisp" }
local events, score, turn = Emitter.new(), { damage = 0, kills = 0, gold = 0 }, 0

local function award(kind, amount) score[kind] = score[kind] + amount end

umg.on("@createWorld", function()
    events:on("hit", function(_, ...) award("damage", total(...)) end)
    events:on("hit", every(3, function(monster) events:post("killed", monster, nil, turn % 5) end))
    events:on("hit", function(monster, damage)
        assert(damage < 49, "too much damage")
        if monster == "wisp" and damage < 4 then error({ code = 3 }) end
    end)
    for _, wanted in ipairs(MONSTERS) do
        events:on("killed", function(monster, _, bonus)
            if monster ~= wanted then return end
            award("kills", 1)
            events:once("looted", function(gold) events:emit("paid", gold + bonus) end)
            events:emit("looted", #monster)
        end)
    end
    events:on("paid", bind(award, "gold"))
end)
umg.on("@tick", function()
    for _ = 1, 700 do
        turn = turn + 1
        events:emit("hit", MONSTERS[turn % #MONSTERS + 1], turn % 50, turn % 4 == 0 and 5 or nil, 2)
    end
    events:flush()
end)
umg.on("@quit", function() print(('{"sum":%.2f}'):format(total(score.damage, score.kills, score.gold, events.failures))) end)
