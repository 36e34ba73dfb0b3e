-- Drawing ships without the parts that they have lost, and debris as just those parts.

local g = umg.graphics

components.define("Model", {
    name = { "string", description = "What was given to ships.defineModel." },
    scale = { "number", default = 1, min = 0, description = "It scales the mesh, and not the boxes of Parts." },
})

local meshes = {}

---Names a mesh, so that a Model component can refer to it. A later call replaces it.
---@param name string
---@param mesh umg.Mesh
function ships.defineModel(name, mesh)
    if type(name) ~= "string" or type(mesh) ~= "userdata" then
        error("ships.defineModel: give it a name, and a mesh from umg.graphics.newMesh", 2)
    end
    meshes[name] = mesh
end

---Lists the meshSuffixes of the parts that a ship has lost.
---@param ship umg.Entity
---@return string[]
function ships.lostMeshes(ship)
    local lost, parts = {}, ship.Parts
    for at, destroyed in ipairs(parts and parts.destroyed or {}) do
        if destroyed then
            for _, suffix in ipairs(parts.defs[at].meshSuffixes) do
                lost[#lost + 1] = suffix
            end
        end
    end
    return lost
end

---Returns where to draw an entity in this frame, which may fall between two ticks.
---@param ent umg.Entity
---@return ships.Pose
function ships.shownPose(ent)
    local pose, motion = ships.copyPose(ent.Transform6DOF), ent.Motion6DOF
    local back = g.getTime() - umg.getWorldTime()
    local vx, vy, vz = ships.velocity(ent)
    pose.x, pose.y, pose.z = pose.x + vx * back, pose.y + vy * back, pose.z + vz * back
    if motion then
        ships.turn(pose, motion.pitch * back, motion.yaw * back, motion.roll * back)
    end
    return pose
end

---Draws an entity's Model. Call it inside `umg.graphics.draw3d`.
---@param ent umg.Entity
---@param pose? ships.Pose where to draw it; the default is `ships.shownPose(ent)`
---@param flash? number whitens it, from 0 to 1
function ships.drawModel(ent, pose, flash)
    local model, debris = ent.Model, ent.Debris
    local mesh = meshes[model.name]
    if not mesh then
        error(("ships.drawModel: no model %q; name a mesh with ships.defineModel"):format(model.name), 2)
    end
    pose = pose or ships.shownPose(ent)
    if debris then
        pose = ships.copyPose(pose)
        pose.x, pose.y, pose.z = ships.toWorld(pose, -debris.cx, -debris.cy, -debris.cz)
        g.mesh3d(mesh, pose, { only = debris.meshSuffixes, scale = model.scale, flash = flash })
    else
        g.mesh3d(mesh, pose, { hide = ships.lostMeshes(ent), scale = model.scale, flash = flash })
    end
end
