local equal, fails = aid.equal, aid.fails

equal(umg.ask("health:armour"), nil)
umg.answer("health:armour", function() return 1, "a", "third", "fourth" end)
equal({ umg.ask("health:armour") }, { 1, "a", "third", "fourth" })
umg.answer("health:armour", function() end)
umg.answer("health:armour", function() return 2, "b" end)
equal({ umg.ask("health:armour") }, { 3, "ab" })
equal(umg.getQuestionReducer("health:armour")(1, 2), 3)
umg.defineQuestion("game:most", "max")
equal({ umg.getQuestionReducer("game:most")(1, 2), umg.getQuestionReducer("game:none") }, { 2 })

local heard
umg.defineEvent("game:typed", { "n: number" })
umg.on("game:typed", function(n) heard = n end)
umg.rawcall("game:typed", "unchecked")
umg.rawcall("game:undefined")
equal(heard, "unchecked")

local host, ent = server.getHostClient(), umg.spawn({ hp = 1 })
equal({ server.getPlayers(), server.getTickrate(), type(umg.getClientInfo(host).username) }, { { host }, 60, "string" })
server.broadcast("health:heal", ent, 1)
server.lazyBroadcast("health:chat", {}, 1)
server.unicast(host, "health:heal", ent, 1)
server.lazyUnicast(host, "health:chat")
equal(ent.hp, 1)
server.receive("health:heal", ent, 2)
equal(ent.hp, 3)
fails("argument 2: value must be a number", function() server.broadcast("health:heal", ent, "lots") end)
fails('try "health:heal"', function() server.unicast(host, "health:hael") end)

for _, silent in ipairs({ "@playerJoin", "@playerLeave", "@debugComponentChange", "@debugComponentAccess" }) do
    umg.on(silent, function() error(silent .. " fired") end)
end
for _, name in ipairs({ "resize", "keypressed", "keyreleased", "textinput", "mousepressed", "mousereleased", "mousemoved", "wheelmoved" }) do
    assert(umg.isEventDefined("@" .. name))
end

local woke
check.later(function()
    coroutine.yield()
    woke = love.timer.getTime()
end)
umg.on("@quit", function() equal(woke, 2 / 60) end)
