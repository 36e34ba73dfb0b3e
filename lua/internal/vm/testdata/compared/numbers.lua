for _, x in ipairs({ 0, 1, -1, 0.5, -2.5, 3.75, 1e5, 1e14, 1e15, 123456789012345678, 100000000000005, 0.125, 1e-5, 0.1 + 0.2, 2^31, 2^53, 1e300, 1 / 0, -1 / 0, 1 / 3 }) do
  each([[
tostring(...), ... .. "", -..., math.floor(...), math.ceil(...), math.abs(...), math.modf(...)
... % 3, ... % -3, ... % 0.1, 5 % ..., math.fmod(..., 3), math.min(..., 1), math.max(..., 1), math.deg(...), math.rad(...)
... ^ 2, ... ^ 3, ... ^ -1, ... ^ 0, 2 ^ ..., 10 ^ ..., math.abs(...) ^ 1.5, math.abs(...) ^ (1 / 3), math.sqrt(math.abs(...))
("%g %.3f %10.2e %-8.1f| %+.0f %G %#.3g %08.2f % f"):format(..., ..., ..., ..., ..., ..., ..., ..., ...)
("%a %.2a"):format(..., ...), math.frexp(...)
]], x)
end
for _, n in ipairs({ 0, 7, -7, 255, 3.9, -3.9, 2^31, -2^31, 2^32 + 5, 2.5 }) do
  each([[
("%d %5d %-5d| %05d %+d %.3d %i %u %x %#X %o %#o"):format(..., ..., ..., ..., ..., ..., ..., ..., ..., ..., ..., ...)
bit.tobit(...), bit.bnot(...), bit.band(..., 0xff, 0x0f), bit.bor(..., 1), bit.bxor(..., -1), bit.bswap(...)
bit.lshift(..., 33), bit.rshift(..., 1), bit.arshift(..., 1), bit.rol(..., 4), bit.ror(..., 4), bit.tohex(...), bit.tohex(..., -3)
]], n)
end
for _, text in ipairs({ "1e3", " 0x1F ", "010", "1_0", "", " ", "1e", "0x", ".5", "5.", "-0", "+1", "--1", "- 1", "0x.8p1", "0b101", "inf", "nan", "1e999", "1 2", "z", "ff" }) do
  each("tonumber(...), tonumber(..., 16), tonumber(..., 36), tonumber(..., 2)\nlocal s = ... return s + 1, -s, s % 2, s ^ 2", text)
end
for e = -20, 22 do each("10 ^ ..., math.log10(10 ^ ...), 2 ^ ..., 1.1 ^ ..., (-3) ^ ..., 0.99 ^ (... / 7)", e) end
each([[
27 ^ (1 / 3), 1000 ^ (1 / 3), (-8) ^ (1 / 3) ~= (-8) ^ (1 / 3), 0 ^ 0, 0 ^ -1, 2 ^ 1024, 2 ^ -1074, -2 ^ 2, 2 ^ 3 ^ 2
math.log(8, 2), math.log(1), math.ldexp(1, 10), math.pow(2, 10), math.huge, math.pi, math.max(1, 5, 3), math.min("2", 3)
1 / -0, 1 / 0, tostring(0 / 0):gsub("-", "")
math.floor("x")
math.max()
math.random(5, 5), math.random(1)
tonumber(nil), tonumber({}), tonumber(true), tonumber(12, 16)
tonumber()
tonumber("1", 99)
local t = {} for i = 0.3, 0.65, 0.1 do t[#t + 1] = i end return t
local t = {} for i = 1e16, 1e16 + 8, 4 do t[#t + 1] = i end return t
os.time({ year = 2001, month = 14, day = 3 }) - os.time({ year = 2001, month = 1, day = 1, hour = 0 })
os.date("!%a %A %b %B %c %d %H %I %j %m %M %p %S %U %w %W %x %X %y %Y %%", 1234567890), os.date("!*t", 86400)
os.time({ year = 2001 })
]])
