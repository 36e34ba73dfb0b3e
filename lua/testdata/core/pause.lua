umg.defineEvent("pause:rang")
local ticks, rang = 0, false
umg.on("@tick", function() ticks = ticks + 1 end)
umg.on("pause:rang", function() rang = true end)

aid.test(function(wait)
    local mover = umg.spawn({ x = 0, y = 0, vx = 60, vy = 0 })
    umg.after(2 / 60, "pause:rang")
    umg.setPaused(true)
    for _ = 1, 10 do wait() end
    aid.equal({ ticks, mover.x, umg.getWorldTime(), rang, umg.isPaused() }, { 1, 1, 1 / 60, false, true })
    umg.setPaused(false)
    for _ = 1, 2 do wait() end
    aid.equal({ ticks, umg.getWorldTime(), rang }, { 2, 3 / 60, true })
end)
