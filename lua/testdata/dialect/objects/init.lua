-- A library of classes and sets, which has no manifest and defines things for its callers.
local objects = { Class = require("_internal.class"), Set = require("shared.set") }

function objects.defineSignal(short)
    local name = umg.makeNamespacedString(umg.getLoadingContext().modname, short)
    umg.defineEvent(name)
    return name
end

function objects.whoAmI() return umg.getModName() end
function objects.seesLater() return health ~= nil end

leaked = "objects"
math.leaked, table.leaked, string.leaked, umg.leaked = true, true, true, true
umg.expose("objects", objects)
