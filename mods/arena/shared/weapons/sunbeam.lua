-- Beams that wheel round a wizard, and burn all that they cross. Each level adds one.
local TURN_RATE = 1.5
local LENGTH = 330

-- A beam that turns about what it is attached to.
components.define("wheeling", { rate = { "number", description = "Radians each second." } })

umg.defineEntityType("arena:sunbeam", {
    attachment = { x = 0, y = 0 }, color = "#ffd860", drawDepth = 3.5, wheeling = { rate = TURN_RATE },
})

local beams = umg.group("wheeling", "beam", "rot")

umg.on("@tick", 45, function(dt)
    for beam in beams do
        beam.rot = beam.rot + beam.wheeling.rate * dt
        if not beam.attachedTo then
            beam:delete()
        elseif beam.attachedTo.wizard then
            beam.beam.length = beam.attachedTo.fallen and 0 or LENGTH
        end
    end
end)

require("shared.upgrades").add({
    id = "sunbeam", title = "Sunbeam", description = "A wheeling ray that burns all it crosses.", icon = "sunbeam", isWeapon = true,
    apply = function(wizard, level)
        for beam in beams do
            if beam.attachedTo == wizard then
                beam:delete()
            end
        end
        for i = 1, level do
            umg.spawn("arena:sunbeam", {
                attachedTo = wizard, x = wizard.x, y = wizard.y, rot = 2 * math.pi * i / level,
                beam = { length = LENGTH, width = 10, damagePerSecond = 110 + 25 * level, pierce = math.huge, owner = wizard },
            })
        end
    end,
})
