-- Calls all that computes with numbers, on ordinary and extreme ones. Each call's results
-- are folded into a component of its own, so a replay that differs names the call.
local EXTREMES = { 0, 1, 0.5, 5e-324, 1e-310, 1e-17, 709.7, 745, 2 ^ 31, 2 ^ 32 + 1, 2 ^ 53, 2 ^ 63, 2 ^ 64, 1e22, 1e308, 1 / 0, 0 / 0 }
local TEXT, LIST = "the quick brown fox", { 1, 2, 3, 4 }

local calls = {
    arithmetic = function(x, y) return x * y + x, x - y * y, x / y, x % y, x ^ y, -x, x < y, x <= y end,
    text = function(x, y) return x .. "", tonumber(tostring(y)), ("%.17g %a %.3f %e"):format(x, x, x, y) end,
    formatWhole = function(x) return ("%d %x %u %o"):format(x, x, x, x) end,
    formatChar = function(x) return ("%c"):format(x) end,
    substring = function(x, y) return TEXT:sub(x, y), TEXT:find("o", x), TEXT:byte(x, y) end,
    substitute = function(x) return TEXT:gsub("o", "0", x) end,
    char = function(x) return string.char(x) end,
    repeated = function(x) return (""):rep(x < 1e3 and x or -x) end,
    selected = function(x) return select(x, 1, 2, 3) end,
    unpacked = function(x) return unpack(LIST, x, x) end,
    joined = function(x, y) return table.concat(LIST, ",", x, y) end,
    removed = function(x) return table.remove({ 1, 2, 3 }, x) end,
    indexed = function(x) return LIST[x], next({ [x] = true }) end,
    based = function(x) return tonumber("11", x) end,
    date = function(x) return os.date("!%c", x) end,
    counted = function(x, y)
        for i = x, 3, y do return i end
    end,
    generator = function(x, y)
        local generator = love.math.newRandomGenerator(x - y)
        return generator:random(), generator:randomNormal(x, y), generator:random(x)
    end,
    transform = function(x, y)
        local transform = love.math.newTransform(x, y, x, y, 3, x, y, 0.1, 0.2):rotate(y)
        return transform:transformPoint(transform:inverseTransformPoint(y, x))
    end,
    camera = function(x, y)
        umg.graphics.setCamera(x, y, 1.3, y)
        return umg.graphics.toWorld(umg.input.getMouseWorldPosition())
    end,
    perspective = function(x, y)
        return umg.graphics.project3d({ x = y, y = 1, z = x, qx = x, qy = y, qz = 0.3, fov = x % 2 + 0.1 }, 1, x, y)
    end,
    measure = function(x) return umg.graphics.measure(TEXT, { size = x % 40 + 1, wrap = 90 }) end,
    stick = function() return umg.input.getAxis("left", "right") end,
}
local names = {}
for prefix, library in pairs({ math = math, bit = bit }) do
    for name, value in pairs(library) do
        if type(value) == "function" and name ~= "randomseed" then
            calls[prefix .. "_" .. name .. "1"] = function(x) return value(x) end
            calls[prefix .. "_" .. name .. "2"] = value
        end
    end
end
for name in pairs(calls) do names[#names + 1] = name end
table.sort(names)

local function sample()
    local sign, kind = math.random(2) * 2 - 3, math.random(6)
    if kind <= 2 then return sign * EXTREMES[math.random(#EXTREMES)] end
    if kind == 3 then return sign * math.ldexp(math.random(), math.random(-1074, 1023)) end
    return sign * math.ldexp(math.random(), math.random(-4, 8))
end

local function fold(digest, ...)
    for i = 1, select("#", ...) do
        local value = select(i, ...)
        if type(value) == "number" and value - value == 0 and value ~= 0 then
            local fraction, exponent = math.frexp(value)
            digest = (digest * 31 + math.fmod(fraction * 2 ^ 53, 1000003) + exponent) % 1000000007
        else
            local text = tostring(value)
            for at = 1, math.min(#text, 12) do digest = (digest * 31 + text:byte(-at)) % 1000000007 end
        end
    end
    return digest
end

local digests
local movers = umg.group("u", "v")

umg.on("@createWorld", function()
    local components = {}
    for _, name in ipairs(names) do components["of_" .. name] = 0 end
    digests = umg.spawn(components)
    for _ = 1, 200 do umg.spawn({ u = math.random() * 6, v = math.random() }) end
end)

umg.on("@tick", function()
    for _ = 1, 10 do
        local x, y = sample(), sample()
        for _, name in ipairs(names) do digests["of_" .. name] = fold(digests["of_" .. name], pcall(calls[name], x, y)) end
    end
end)

-- The column compiler runs this one, with vector code where the processor has it.
umg.on("@tick", function(dt)
    for _, ent in ipairs(movers) do
        local u, v = ent.u, ent.v
        ent.u = math.sin(u * 1e9) * v + math.cos(u) * dt + math.atan2(u, v) + math.tan(v) % 1 + math.sqrt(u * u + v * v)
        ent.v = (math.exp(v) * math.log(v + 2) + v ^ 1.7 + math.tanh(u) + math.acos(v)) % 1
    end
end)
