-- Powers are rounded as C rounds them.
local third, minus_five = 1 / 3, -5
assert(27 ^ third == 3 and 10 ^ minus_five == 1e-5)
