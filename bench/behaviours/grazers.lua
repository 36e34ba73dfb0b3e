-- A herd whose animals have named states and a kind, and call a handler when one of them starves.
local herd = umg.group("x", "y", "energy", "state", "kind")
local KINDS = {
    deer = { speed = 70, appetite = 9, wary = 220 },
    boar = { speed = 45, appetite = 14, wary = 90 },
    hare = { speed = 110, appetite = 5, wary = 300 },
}
local NAMES = { "deer", "boar", "hare" }
local wolf = { x = 0, y = 900 }
local starved, sum = {}, 0

function wolf:distanceTo(ent)
    local dx, dy = ent.x - self.x, ent.y - self.y
    return math.sqrt(dx * dx + dy * dy), dx, dy
end

local function nextState(state, energy, threatened)
    if threatened then return "flee" end
    if state == "flee" or energy < 30 then return "graze" end
    if energy > 90 then return "roam" end
    return state
end

local function onStarved(ent)
    starved[ent.kind] = (starved[ent.kind] or 0) + 1
    ent.energy = 60
end

umg.on("@createWorld", function()
    for i = 1, 100000 do
        umg.spawn({ x = i * 7 % 1999 + 0.5, y = i * 13 % 1801, energy = i % 97 + 1, state = "roam", kind = NAMES[i % 3 + 1] })
    end
end)

umg.on("@tick", function(dt)
    wolf.x = wolf.x + 300 * dt
    local fleeing, weakest, least = 0, nil, math.huge
    for i = 1, #herd do
        local ent = herd[i]
        local kind = KINDS[ent.kind]
        local gap, dx, dy = wolf:distanceTo(ent)
        ent.state = nextState(ent.state, ent.energy, gap < kind.wary)
        if ent.state == "flee" then
            ent.x = ent.x + dx / gap * kind.speed * dt
            ent.y = ent.y + dy / gap * kind.speed * dt
            ent.energy = ent.energy - 25 * dt
            fleeing = fleeing + 1
        elseif ent.state == "graze" then
            ent.energy = ent.energy + kind.appetite * dt
        else
            ent.x = ent.x + kind.speed * 0.2 * dt
            ent.energy = ent.energy - 6 * dt
        end
        if ent.energy <= 0 then onStarved(ent) end
        if ent.energy < least then weakest, least = ent, ent.energy end
    end
    sum = sum + fleeing + weakest.x
end)

umg.on("@quit", function()
    for _, ent in ipairs(herd) do sum = sum + ent.x + ent.y + ent.energy end
    for _, name in ipairs(NAMES) do sum = sum + (starved[name] or 0) end
    print(('{"sum":%.2f}'):format(sum))
end)
