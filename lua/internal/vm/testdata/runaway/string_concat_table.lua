-- Joins many strings that are each of a legal size.
local page, pages = ("x"):rep(4e6), {}
for i = 1, 1000 do pages[i] = page end
return table.concat(pages)
