-- The world that generated loops run in. The test puts SEED, COUNT and ODDS in
-- front of it, and the loop in place of the comment in `behave`.
-- luacheck: ignore
math.randomseed(SEED)
local random = math.random
local function odd() return random() < ODDS end

components.define("hp", { "number", min = -1e6, max = 1e6 })
components.define("w", {
    size = { "number", default = 40 }, on = { "boolean", default = false },
    spare = "number?", around = "entity?", mode = { "string", default = "out" },
})
components.project("heat", "glow", function(ent) return ent.heat end)
components.project("flag", "flagged")
umg.defineEntityType("test:slow", { speed = 2, kind = "slow", stats = { mass = 3 } })
umg.defineEntityType("test:fast", { speed = -0.5, kind = "fast", stats = { mass = 0 }, flag = true })

local group, flagged = umg.group("x", "y"), umg.group("flagged")
local all, player = {}, nil
local sin, floor, K, NAME = math.sin, math.floor, 1.5, "out"
local config = setmetatable({ speed = 3, list = { 4, 5 }, on = true, at = { x = 1, y = 2, z = 3 } }, { __index = { drag = 0.9 } })
local sly = setmetatable({}, { __index = function() K = K + 1; return K end })
GRAVITY = 9.8

local function number()
    if odd() then return ({ 0, -0.0, 1, 2, math.huge, -math.huge, 1e300, 5e-324 })[random(8)] end
    return random(2) == 1 and random(-4, 4) or (random() - 0.5) * 100
end

local function spawn(alike)
    local variety = COUNT > 1000 and 20 or 2 -- a big world keeps to few archetypes, so as to fill chunks
    local other = all[random(#all + 1)]
    local ent = umg.spawn(random(variety) == 1 and "test:slow" or "test:fast", {
        x = number(), y = alike and 7 or number(), hp = random(100), level = random(9), odd = 1, heat = 1,
        team = random(3) == 1 and "red" or "blue", state = alike and "out" or ({ "out", "back", "lost" })[random(3)],
        w = { size = alike and 40 or random(9), on = random(2) == 1, spare = random(2) == 1 and 3 or nil, around = other },
    })
    if random(variety) == 1 then ent.flag = random(2) == 1 end
    if random(variety) == 1 then ent.bonus = number() end
    if odd() then ent.target = other end
    if odd() then ent.y = ({ "12", "text", true, 0 / 0, {} })[random(5)] end
    if odd() then ent.w = nil end
    if odd() then ent.delete = 5 end
    all[#all + 1] = ent
end

umg.on("@createWorld", function()
    local alike = random(3) == 1
    for _ = 1, COUNT do spawn(alike) end
    player = random(2) == 1 and all[random(#all + 1)] or umg.spawn({ x = 5, hp = 9, team = "red", w = {} })
end)
group:onRemoved(function(ent) print("removed", ent.id) end)

local function behave(dt)
    --LOOP
end

-- What a loop assumed must be checked again each time it starts.
local upsets = {
    function() player = nil end,
    function() if player then player:delete() end end,
    function() sin, math.cos = math.cos, function(x) return x end end,
    function() config.on, config.speed, NAME = false, "2", "back" end,
    function() floor, math.normalize = math.normalize, floor end,
    function() K, GRAVITY = -K, nil end,
    function() for _ = 1, 3 do (all[random(#all + 1)] or {}).bonus = 1 end end,
    function() (all[random(#all + 1)] or {}).x = nil end,
    function() if #all > 0 then all[random(#all)]:delete() end end,
    function() spawn() end,
    function() setfenv(behave, setmetatable({ GRAVITY = 1 }, { __index = _G })) end,
}

umg.on("@tick", function(dt)
    if random(4) == 1 then upsets[random(#upsets)]() end
    print(pcall(behave, dt))
    print(K, #flagged)
end)
umg.on("@draw", function() behave(0) end)
