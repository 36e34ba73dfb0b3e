-- Each part that comes off a ship tumbles away as an entity of its own.

local KICK, TUMBLE = 12, 3

components.define("Debris", {
    part = { "string", description = "The name of the part that it was." },
    meshSuffixes = { "string[]", description = "The meshes of its Model to draw." },
    cx = { "number", default = 0, description = "The part's centre in the Model, which it tumbles about." },
    cy = { "number", default = 0, description = "The part's centre in the Model, which it tumbles about." },
    cz = { "number", default = 0, description = "The part's centre in the Model, which it tumbles about." },
})

umg.defineEntityType("ships:debris", { lifetime = 8 })

local function spread(size)
    return (2 * math.random() - 1) * size
end

---Keeps the ship's speed, and adds a kick away from its middle.
local function motionOf(ship, def)
    local x, y, z = ships.toWorldDirection(ship.Transform6DOF, def.cx + spread(1), def.cy + spread(1), def.cz + spread(1))
    local kick = KICK / math.max(math.sqrt(x * x + y * y + z * z), 1)
    local tumble = TUMBLE / math.max(1, math.max(def.hx, def.hy, def.hz) / 4)
    local vx, vy, vz = ships.velocity(ship)
    return {
        vx = vx + x * kick, vy = vy + y * kick, vz = vz + z * kick,
        pitch = spread(tumble), yaw = spread(tumble), roll = spread(tumble),
    }
end

umg.on(ships.PartsEvents.DESTROYED, function(loss)
    local ship = umg.getEntity(loss.entityId)
    local at = ship and ship.Transform6DOF and ship.Parts and ship.Parts:indexOf(loss.part)
    if not (ship and at) then
        return
    end
    local def, pose = ship.Parts.defs[at], ships.copyPose(ship.Transform6DOF)
    pose.x, pose.y, pose.z = loss.x, loss.y, loss.z
    umg.spawn("ships:debris", {
        Transform6DOF = pose,
        Motion6DOF = motionOf(ship, def),
        Model = ship.Model,
        Debris = { part = loss.part, meshSuffixes = loss.meshSuffixes, cx = def.cx, cy = def.cy, cz = def.cz },
    })
end)
