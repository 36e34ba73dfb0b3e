-- The world that generated loops run in. The test puts SEED, COUNT and ODDS in front
-- of it, and generated code in place of the comments that are in capitals.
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
umg.defineEntityType("test:slow", { speed = 2, kind = "slow", stats = { mass = 3 }, weigh = function(ent) return ent.hp end })
umg.defineEntityType("test:fast", { speed = -0.5, kind = "fast", stats = { mass = 0 }, flag = true, weigh = function(_, x) return x end })

local group, flagged = umg.group("x", "y"), umg.group("flagged")
local all, player = {}, nil
local sin, floor, K, NAME = math.sin, math.floor, 1.5, "out"
local config = setmetatable({ speed = 3, list = { 4, 5 }, on = true, at = { x = 1, y = 2, z = 3 } }, { __index = { drag = 0.9 } })
local sly = setmetatable({}, { __index = function() K = K + 1; return K end })
GRAVITY, SCRATCH = 9.8, 0

local TIERS = { { speed = 1, name = "out" }, { speed = 2.5, name = "back" }, { speed = -3, name = "lost", boost = 2 } }
local BY_STATE, NEXT = { out = 1, back = -2, lost = 0.5 }, { out = "back", back = "lost", lost = "out" }
local WELLS, BIG, marked, log = { { x = 1, pull = 2 }, { x = -7, pull = 0.5 } }, {}, {}, {}
for k = -40, 40 do BIG[k] = { speed = k / 4, name = "n" .. k, k % 3, k } end
local Turret = { range = 4 }
Turret.__index = Turret
local turret = setmetatable({ x = 3, shots = 0 }, Turret)
local sum, seed, label, stats = 0, 7, "none", { count = 0, most = 0, out = 0, back = 0, lost = 0 }
local same = stats

function Turret:gap(ent) return math.abs(ent.x - self.x) - self.range, self.x end
function Turret:fire() self.shots = self.shots + 1 end
local function clamp(x, low, high)
    if x < low then return low elseif x > high then return high, true end
    return x
end
local function roll()
    seed = seed * 16807 % 2147483647
    return seed / 2147483647
end
local function addUp(x) sum = sum + x; return x end
local function halve(x) if x > 20 and x < 1e9 then return halve(x / 2) end return x end
local STATES = {
    out = function(ent) if ent.hp > 50 then return "back" end end,
    back = function(ent, dt) ent.x = ent.x - dt; return NEXT[ent.state] end,
    lost = function() return "out", 2 end,
}

local function number()
    if odd() then return ({ 0, -0.0, 1, 2, math.huge, -math.huge, 1e300, 5e-324 })[random(8)] end
    return random(2) == 1 and random(-4, 4) or (random() - 0.5) * 100
end

local function spawn(alike)
    local variety = COUNT > 1000 and 20 or 2 -- a big world keeps to few archetypes, so as to fill chunks
    local other = all[random(#all + 1)]
    local ent = umg.spawn(random(variety) == 1 and "test:slow" or "test:fast", {
        x = number(), y = alike and 7 or number(), hp = random(100), level = random(9), odd = 1, heat = 1,
        tier = random(3), name = "e" .. random(50), data = { size = random(9), style = TIERS[random(3)], unpack({ 1, 2, 3, 4, 5, 6 }, 1, random(0, 6)) },
        team = random(3) == 1 and "red" or "blue", state = alike and "out" or ({ "out", "back", "lost" })[random(3)],
        w = { size = alike and 40 or random(9), on = random(2) == 1, spare = random(2) == 1 and 3 or nil, around = other },
    })
    if random(variety) == 1 then ent.flag = random(2) == 1 end
    if random(variety) == 1 then ent.bonus = number() end
    if odd() then ent.target = other end
    if odd() then ent.y = ({ "12", "text", true, 0 / 0, {} })[random(5)] end
    if odd() then ent.w = nil end
    if odd() then ent.delete = 5 end
    if odd() then ent.state = ({ "odd", ("long"):rep(99), "", {} })[random(4)] end
    if odd() then ent.tier = ({ 0, 1.5, -0.0, "1" })[random(4)] end
    if odd() then ent.data = ({ stats, sly, config, group })[random(4)] end
    if random(4) == 1 then marked[ent] = random(9) end
    all[#all + 1] = ent
end

umg.on("@createWorld", function()
    local alike = random(3) == 1
    for _ = 1, COUNT do spawn(alike) end
    player = random(2) == 1 and all[random(#all + 1)] or umg.spawn({ x = 5, hp = 9, team = "red", w = {} })
end)
group:onRemoved(function(ent) print("removed", ent.id) end)

local function helper(ent, a, b, dt)
    local i, w, v, count, best, who, found = 3, ent.w, nil, 0, 5, nil, false
    --HELPER
end

local function behave(dt)
    local count, best, who, found = 0, math.huge, nil, false
    local function tally(x) count = count + x; return 1 end
    --LOOP
    return count, best, who, found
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
    function() clamp, halve = function(x) return x + K end, math.abs end,
    function() Turret.range, turret.gap = 1, function() return 1, 2 end end,
    function() TIERS[4], BY_STATE.lost, NEXT.out = TIERS[1], nil, "odd" end,
    function() setmetatable(BY_STATE, { __index = { odd = 3 } }) end,
    function() WELLS[#WELLS + 1] = { x = 2, pull = K } end,
    function() same = { count = 5, most = 1 } end,
    function() sum, label, stats.most = "1", nil, nil end,
    function() STATES.out, STATES.lost = STATES.lost, nil end,
    function() setfenv(behave, setmetatable({ GRAVITY = 1 }, { __index = _G })) end,
}

umg.on("@tick", function(dt)
    if random(3) == 1 then upsets[random(#upsets)]() end
    local ok, count, best, who, found = pcall(behave, dt)
    print(ok, count, best, who, found, type(count) == "number" and type(best) == "number" and ("%.17g %.17g"):format(count, best))
    print(K, #flagged, #log, label, random())
    for _, x in ipairs({ sum, seed, SCRATCH, turret.shots, same.count, stats.count, stats.out, stats.back, stats.lost, stats.most }) do
        print(type(x) == "number" and ("%.17g"):format(x))
    end
end)
umg.on("@draw", function() behave(0) end)
