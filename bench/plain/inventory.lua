-- Traders who stack, sort, swap and roll back their goods: lists, dictionaries and deep copies.
local ITEMS = {
    potion = { weight = 0.5, price = 12, stack = 5, effects = { heal = 20 } },
    arrow = { weight = 0.125, price = 1, stack = 20, effects = { pierce = 2 } },
    bread = { weight = 0.25, price = 3, stack = 8, effects = { heal = 4, stamina = 10 } },
    sword = { weight = 6, price = 90, stack = 1, effects = { attack = 12, speed = -1 } },
    shield = { weight = 8, price = 70, stack = 1, effects = { armour = 9, speed = -2 } },
    amulet = { weight = 0.25, price = 240, stack = 1, effects = { armour = 1, attack = 2, luck = 5 } },
    ore = { weight = 3, price = 8, stack = 10, effects = {} },
}
local ids, traders = {}, {}
local seed, sum = 11, 0

local function roll(sides)
    seed = seed * 16807 % 2147483647
    return seed % sides + 1
end

local function deepCopy(value)
    if type(value) ~= "table" then return value end
    local copy = {}
    for key, item in pairs(value) do copy[key] = deepCopy(item) end
    return copy
end

local function add(bag, id, count)
    for _, slot in ipairs(bag) do
        if slot.id == id then
            local moved = math.min(count, ITEMS[id].stack - slot.count)
            slot.count = slot.count + moved
            count = count - moved
        end
    end
    while count > 0 do
        local moved = math.min(count, ITEMS[id].stack)
        table.insert(bag, 1, { id = id, count = moved, effects = deepCopy(ITEMS[id].effects) })
        count = count - moved
    end
end

local function totals(bag)
    local stats = { weight = 0 }
    for _, slot in ipairs(bag) do
        stats.weight = stats.weight + ITEMS[slot.id].weight * slot.count
        for name, amount in pairs(slot.effects) do stats[name] = (stats[name] or 0) + amount * slot.count end
    end
    return stats
end

local function byWorth(a, b)
    local worthA, worthB = ITEMS[a.id].price * a.count, ITEMS[b.id].price * b.count
    if worthA ~= worthB then return worthA > worthB end
    return a.id < b.id
end

-- A trade that overloads the buyer is undone.
local function trade(seller, buyer)
    local before = deepCopy(buyer)
    local slot = table.remove(seller.bag, roll(#seller.bag))
    add(buyer.bag, slot.id, slot.count)
    buyer.ledger[seller.name] = (buyer.ledger[seller.name] or 0) + ITEMS[slot.id].price * slot.count
    if totals(buyer.bag).weight > 110 then
        buyer.bag, buyer.ledger = before.bag, before.ledger
    end
end

umg.on("@createWorld", function()
    for id in pairs(ITEMS) do table.insert(ids, id) end
    table.sort(ids)
    for i = 1, 30 do traders[i] = { name = "trader" .. i, bag = {}, ledger = {} } end
end)
umg.on("@tick", function()
    for i, trader in ipairs(traders) do
        while #trader.bag < 20 do add(trader.bag, ids[roll(#ids)], roll(3)) end
        trade(trader, traders[(i + roll(#traders - 1) - 1) % #traders + 1])
        table.sort(trader.bag, byWorth)
        for index = #trader.bag, 1, -1 do
            if roll(12) == 1 then table.remove(trader.bag, index) end
        end
        for _, amount in pairs(totals(trader.bag)) do sum = sum + amount end
        for _, owed in pairs(trader.ledger) do sum = sum + owed % 7 end
    end
end)
umg.on("@quit", function() print(('{"sum":%.2f}'):format(sum)) end)
