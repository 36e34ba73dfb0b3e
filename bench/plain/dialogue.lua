-- Filling in, stripping, wrapping and parsing lines of dialogue: patterns, gsub, format and concat.
local TEMPLATES = {
    "Well met, {hero}! The [b]{place}[/b] lies {distance} leagues from here, and the road is   not kind to travellers.",
    "  [color=red]Halt![/color] Nobody enters the {place} without paying {gold} gold to {npc}, keeper of the gate.  ",
    "{npc} whispers: 'They say that {hero} took [i]{gold} gold[/i] from the {place} and was never seen again.'",
    "Bring me {distance} wolf pelts, {hero}, and I will tell you what {npc} keeps under the [b]{place}[/b].",
}
local NAMES = { "mara of the fens", "old tobin", "the grey warden", "ysolde", "brother finch" }
local PLACES = { "sunken crypt", "salt mine", "high tower", "night market" }
local turn, sum = 0, 0

local function trim(text) return (text:gsub("^%s+", ""):gsub("%s+$", "")) end

local function titleCase(text)
    return (text:gsub("(%a)(%w*)", function(first, rest) return first:upper() .. rest end))
end

local function withCommas(amount)
    local text = tostring(amount):reverse():gsub("(%d%d%d)", "%1,"):reverse()
    return (text:gsub("^,", ""))
end

local function wrap(text, width)
    local lines, line = {}, ""
    for word in text:gmatch("%S+") do
        if #line + #word + 1 > width then
            lines[#lines + 1] = line
            line = word
        else
            line = line == "" and word or line .. " " .. word
        end
    end
    lines[#lines + 1] = line
    return lines
end

local function parseCommand(text)
    local verb, rest = text:match("^/(%a+)%s+(.*)$")
    local options = {}
    for key, value in rest:gmatch("(%w+)=([%w%.]+)") do options[key] = tonumber(value) or value end
    return verb, options
end

local function checksum(text)
    local total = 0
    for i = 1, #text, 4 do total = (total * 31 + text:byte(i)) % 9973 end
    return total
end

umg.on("@tick", function()
    for _ = 1, 60 do
        turn = turn + 1
        local values = {
            hero = titleCase(NAMES[turn % #NAMES + 1]),
            npc = titleCase(NAMES[turn * 3 % #NAMES + 1]),
            place = PLACES[turn % #PLACES + 1],
            gold = withCommas(turn * 137),
            distance = turn % 40 + 2,
        }
        local text = TEMPLATES[turn % #TEMPLATES + 1]:gsub("{(%w+)}", values)
        local lines = wrap(trim((text:gsub("%b[]", ""))), 32)
        for i, line in ipairs(lines) do
            lines[i] = string.format("%02d:%02d | %-32s |", math.floor(turn / 60) % 60, turn % 60, line)
        end
        local page = string.rep("-", 42) .. "\n" .. table.concat(lines, "\n")
        local verb, options = parseCommand(("/give item=pelt count=%d weight=%.2f"):format(turn % 9, turn % 50 / 4))
        sum = sum + checksum(page) + #verb + options.count + options.weight + (page:lower():find("gold", 1, true) or 0)
    end
end)
umg.on("@quit", function() print(('{"sum":%.2f}'):format(sum)) end)
