local all = {}
while true do
    all[#all + 1] = coroutine.wrap(function() table.sort({ 1, 2 }, coroutine.yield) end)
    all[#all]()
end
