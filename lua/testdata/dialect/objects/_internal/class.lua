assert(... == "_internal.class")

return function(name)
    local class = {}
    class.__index = class
    umg.register(class, name)
    return setmetatable(class, {
        __call = function(_, ...)
            local object = setmetatable({}, class)
            if object.init then object:init(...) end
            return object
        end,
    })
end
