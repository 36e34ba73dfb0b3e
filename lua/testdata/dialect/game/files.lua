local equal, fails = aid.equal, aid.fails

umg.on("@load", function()
    equal(order, { "root", "server.b", "shared.a", "shared.deep.m", "shared.z", "entities.e" })
    equal(umg.getLoadingContext(), nil)
    assert(objects.seesLater())
end)

assert(require("_skipped") == require("_SKIPPED"))
equal(require("utils"), "from a folder")
assert(not pcall(require, "no.such.file"))

assert(server and client == nil and love.graphics == nil and io == nil and _G._G == _G)
assert(leaked == nil and math.leaked == nil and table.leaked == nil and string.leaked == nil and umg.leaked == nil)
assert(components.wrapped)
fails('"objects" is already exposed by mod objects', function() umg.expose("objects", {}) end)
fails("one of the engine's globals", function() umg.expose("math", {}) end)

equal({ umg.getModName(), objects.whoAmI(), umg.getLoadingContext().modname }, { "game", "objects", "game" })
assert(objects.defineSignal("a:b") == "game:a:b" and umg.isEventDefined("game:a:b") and not umg.isEventDefined("game:c"))
equal({ umg.splitNamespacedString("game:a:b") }, { "game", "a:b" })
assert(umg.isNamespaced("a:b") and not umg.isNamespaced("a"))

mine = 5
equal(loadstring("return mine")(), 5)
assert(bit.band(6, 3) == 2 and os.clock() == 0 and os.time() and os.date("%Y"))
