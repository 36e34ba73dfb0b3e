for _, i in ipairs({ -9, -3, -1, 0, 1, 2, 5, 6, 9 }) do
  for _, j in ipairs({ -9, -1, 0, 2, 9 }) do each('("hello"):sub(...), ("hello"):byte(...)', i, j) end
  each('("hello"):find("l", ...)\n("hello"):find("", ...)\n("hello"):match(".?", ...)\n("hello"):byte(...)\n("ab"):rep(..., ",")', i)
end
local subjects = { "", "a", "hello world", "f(a(b)c)d", "key = value", "a-b_c]", "\0x\200", "THE (quick) fox", "aaab", "x^y$" }
local patterns = {
  "", "^", "$", "a*", "a-", "a+", "a?", "a-b", ".", ".-", "%w+", "[%w-_]+", "[^%s]+", "[]]", "[^]]+", "[a-]", "[%]]", "%b()", "%f[%w]%w+",
  "%f[%W]", "()", "(a)(b)", "((a)(a))", "(%w+) = (%w+)", "(a)%1", "%z", "%Z+", "%u%l", "%p", "%c", "%x+", "%g+", "^a", "x^", "$y", "y$", "%$$",
  "()l+()", "[\128-\255]", "%.", "%", "[a", "(a", "a)", "%1", "%b", "%f", "[a-c-e]", "%A%D", "(.)%0",
}
for _, s in ipairs(subjects) do
  for _, p in ipairs(patterns) do
    each([[
string.find(...)
string.match(...)
local s, p = ... return s:gsub(p, "<%0%1>")
local s, p = ... return s:gsub(p, function(a) return a ~= "a" and tostring(a):upper() end, 2)
local s, p = ... return s:gsub(p, { a = 1, hello = "bye" })
local t = {} for a, b in string.gmatch(...) do t[#t + 1] = { a, b } end return t
]], s, p)
  end
end
each([[
("a.b"):find(".", 1, true)
("abc"):gsub("b", "%2")
("abc"):gsub("b", "%%%."), ("abc"):gsub("b", 5), ("abc"):gsub("", "-", 0)
("abc"):gsub("b", function() return {} end)
("abc"):gsub("b", true)
("abc"):rep()
("abc"):rep({})
string.rep()
string.char(72, 105), string.char(), ("abc"):reverse(), ("abc"):len(), string.len(123), ("aZ\228"):upper(), ("aZ\196"):lower()
string.char(256)
("%5s|%-5s|%.2s|%c|%5c|%%|%s|%s|%s"):format("a", "b", "xyz", 65, 66, nil, true, 1.5)
("%q"):format("\0\r\n\t\"\\\0011\127")
("%y"):format(1)
("%100d"):format(1)
("%"):format(1)
("%d"):format("x")
("%d"):format("12"), ("%s"):format(12)
"a" < "b", "a" < "B", "" < "a", "a\0b" < "a\0c", 1 .. 2
"\a\b\f\v\65\x41\u{20AC}\z   x", #"\0\00\000"
]])
function string.shout(s) return s:upper() .. "!" end
each('("hi"):shout(), getmetatable("").__index == string, ("x").len == string.len, ("x")[1]')
