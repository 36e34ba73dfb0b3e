-- Text on entities, and the nametags that are made of it.
local graphics = umg.graphics

---Words, centred on x + ox and y + oy.
components.define("text", {
    value = { "any", description = "What to show." },
    component = { "string?", description = "Names a component to show instead." },
    default = { "string?", description = "Shown when there is nothing else." },
    scale = { "number", default = 1, min = 0 },
    ox = { "number", default = 0 },
    oy = { "number", default = 0 },
    color = "color?",
    background = { "any", description = "A colour, or true for a dark one." },
    disableScaling = { "boolean", default = false, description = "Keeps its size whatever the zoom and the entity's scale." },
})

---Shows the entity's controller, a player's name, above it.
components.define("nametag", {
    value = { "string?", description = "Shown when the entity has no controller." },
    oy = "number?",
    scale = { "number", default = 0.75, min = 0 },
    color = "color?",
    background = { "any", default = true, description = "A colour, true for a dark one, or false." },
    disableScaling = { "boolean", default = true },
})

components.project("nametag", "text", function(ent)
    local nametag = ent.nametag
    return {
        component = "controller",
        default = nametag.value,
        oy = nametag.oy or -20,
        scale = nametag.scale,
        color = nametag.color,
        background = nametag.background,
        disableScaling = nametag.disableScaling,
    }
end)

-- The engine shows strings, numbers and booleans by the same rule, and asks this for the rest.
local function contentOf(ent)
    local text = ent.text
    local content = text.component and ent[text.component]
    if content == nil then
        content = text.value
    end
    if content == nil then
        content = text.default
    end
    return content ~= nil and tostring(content) or ""
end

graphics.drawTextOn("drawEntity", 10, contentOf)
