for _, file in ipairs(umg.listFiles("items")) do
    umg.defineEntityType(file:gsub("%.json$", ""), json.decode(assert(umg.readFile("items/" .. file, { text = true }))))
end

local greetings = {}
for line in assert(umg.readFile("greetings.txt", { text = true })):gmatch("[^\n]+") do
    table.insert(greetings, line)
end

return greetings
