local equal, fails = aid.equal, aid.fails

equal(probe.sum({ { x = 1, y = 2 }, umg.spawn({ x = 3 }) }), { x = 4, y = 2 })
equal(probe.Limits.COINS, 255)
fails('argument1[2] has no field "z"', function() probe.sum({ { x = 1 }, { x = 1, z = 1 } }) end)
fails("argument1[1].x must be a number, not NaN", function() probe.sum({ { x = 0 / 0 } }) end)
fails("probe.refuse: not today", function() probe.refuse() end)
fails("boom", function() probe.crash() end)

fails("argument1[1].x must be a number, not nil", function() probe.sum({ { y = 1 } }) end)

-- No call sees what another was given, even one that it is inside.
equal({ probe.cast(1, 2, 4, 8, { with = "solid" }) }, { 3, 6, true })
equal({ probe.cast(1, 2, 4, 8) }, { 3, 6, false })
probe.keep({ x = 1, y = 2 })
equal(probe.keep({ x = 3 }), { { x = 1, y = 2 }, { x = 3, y = 0 } })
equal({ probe.nest(1, function() return (probe.nest(2, function() return 3 end)) end) }, { 1, 2 })

local vault = probe.vault()
assert(vault == probe.vault() and ({ [vault] = true })[vault:deposit(2)] and vault.coins == 2)
vault.coins, vault.place = 5, { x = 7 }
equal({ probe.coins(vault), vault.place }, { 5, { x = 7, y = 0 } })
for _, unfit in ipairs({ 300, -1, 3.9, 0 / 0, "3" }) do
    fails("must be a whole number from 0 to 255", function() vault:deposit(unfit) end)
    fails("must be a whole number from 0 to 255", function() vault.coins = unfit end)
end
for _, unlisted in ipairs({ "secret", "Secret", "Unlock", "unlock", "Mutex", "alarm", "empty" }) do
    fails("has no field", function() return vault[unlisted] end)
    fails("has no field", function() vault[unlisted] = 1 end)
end
assert(not pcall(function() return vault ^ {} end) and not pcall(function() return -vault end) and not getmetatable(vault))
fails("call it with a colon", function() vault.deposit(1) end)
fails("must be a vault, not nil", function() probe.coins() end)
assert(not select(2, pcall(probe.sum, { vault })):find("hunter2"))

equal(probe.twice(function(n) return n * 5 end), 25)
assert(select(2, pcall(probe.twice, function() error("inside") end)):find("inside"))
assert(select(2, pcall(probe.twice, function() return 0.5 end)):find("must be a whole number"))

-- Go and Lua call each other's events.
local door, knocks, rings = umg.spawn({}), {}, nil
umg.on("probe:knocked", function(ent, times) knocks[#knocks + 1] = ent == door and times end)
umg.call("probe:knocked", door, 1)
equal({ probe.knock(door), knocks }, { 4, { 1, 3 } })
fails("argument 2: times must be a whole number, not 1.5", function() umg.call("probe:knocked", door, 1.5) end)
umg.defineEvent("native:rang", { "times: number" })
umg.on("native:rang", function(times) rings = times end)
probe.ring(6)
equal(rings, 6)
