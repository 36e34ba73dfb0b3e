-- utf8 is Lua 5.3's library, as a global and as a module.
assert(require("utf8") == utf8)
local function fails(message, ...)
    local ok, err = pcall(...)
    assert(not ok and err:find(message, 1, true), err)
end

local text = "aé日😀"
assert(utf8.char(97, 0xE9, 0x65E5, 0x1F600) == text and utf8.char() == "" and utf8.char(0) == "\0")
assert(utf8.char(0xD800) == "\237\160\128" and utf8.codepoint("\237\191\191") == 0xDFFF)
fails("value out of range", utf8.char, 0x110000)
fails("value out of range", utf8.char, -1)

assert(utf8.len(text) == 4 and utf8.len("") == 0 and utf8.len(text, 4) == 2 and utf8.len(text, -4) == 1 and utf8.len(text, 1, 2) == 2)
assert(utf8.len(text, #text + 1) == 0 and utf8.len(120) == 3 and utf8.len("\239\191\189") == 1)
for _, bad in ipairs({ "ab\255", "ab\128", "ab\192\128", "ab\230\151", "ab\244\144\128\128" }) do
    local length, position = utf8.len(bad)
    assert(length == nil and position == 3)
    fails("invalid UTF-8 code at byte 3", utf8.codepoint, bad, 1, -1)
    fails("invalid UTF-8 code at byte 3", function() for _ in utf8.codes(bad) do end end)
end
fails("initial position out of string", utf8.len, text, #text + 2)
fails("final position out of string", utf8.len, text, 1, 1e300)

assert(table.concat({ utf8.codepoint(text, 1, -1) }, " ") == "97 233 26085 128512")
assert(utf8.codepoint(text) == 97 and utf8.codepoint(text, -4) == 0x1F600 and select("#", utf8.codepoint(text, 2, 1)) == 0)
fails("out of range", utf8.codepoint, text, #text + 1)
fails("too long", utf8.codepoint, ("a"):rep(9000), 1, -1)

local seen = {}
for position, code in utf8.codes(text) do
    seen[#seen + 1] = position .. utf8.char(code)
end
assert(table.concat(seen) == "1a2é4日7😀")
assert((text .. "\0"):gsub(utf8.charpattern, "[%0]") == "[a][é][日][😀][\0]")

for n, position in pairs({ 1, 2, 4, 7, 11, [-1] = 7, [-4] = 1, [0] = 1 }) do
    assert(utf8.offset(text, n) == position)
end
assert(utf8.offset(text, 6) == nil and utf8.offset(text, -5) == nil and utf8.offset("", -1) == nil and utf8.offset("", 1) == 1)
assert(utf8.offset(text, 0, 6) == 4 and utf8.offset(text, 2, 4) == 7 and utf8.offset(text, -1, 4) == 2)
fails("continuation byte", utf8.offset, text, 1, 3)
fails("position out of range", utf8.offset, text, 1, 12)
