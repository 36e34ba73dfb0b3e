-- Turns keys, the mouse and a gamepad into the controls of the player's ship.

local input = umg.input

input.define("rollLeft", "q", "pad:leftshoulder")
input.define("rollRight", "e", "pad:rightshoulder")
input.define("slideLeft", "j", "pad:rightx-")
input.define("slideRight", "l", "pad:rightx+")
input.define("slideUp", "i", "pad:righty-")
input.define("slideDown", "k", "pad:righty+")
input.define("boost", "lshift", "rshift", "pad:x")
input.define("brake", "c", "pad:b")
input.define("missile", "f", "mouse2", "pad:triggerleft")
input.define("nextTarget", "t", "tab", "mouse3", "pad:y")

-- MOUSE_REACH is the share of the view's height at which the pointer turns the ship fully.
local controls = { MOUSE_REACH = 0.3, BRAKE = 0.4 }

local MOUSE_WAKES_AT = 8

---The mouse steers from when it is moved until a key or a stick takes over.
local function steering()
    local yaw, pitch = input.getAxis("left", "right"), input.getAxis("down", "up")
    local x, y = input.getMousePosition()
    local mouse = umg.storage.mouse
    local moved = mouse.x and math.abs(x - mouse.x) + math.abs(y - mouse.y) > MOUSE_WAKES_AT and umg.getWorldTime() > 0.5
    mouse.x, mouse.y, mouse.steers = x, y, yaw == 0 and pitch == 0 and (mouse.steers or moved)
    if not mouse.steers then
        return yaw, umg.settings.invertPitch and -pitch or pitch
    end
    local width, height = umg.graphics.getDimensions()
    local reach = controls.MOUSE_REACH * height
    return math.clamp((x - width / 2) / reach, -1, 1), math.clamp((height / 2 - y) / reach, -1, 1)
end

---A key is all or nothing, so a turn starts gently, which lets a tap adjust the aim.
local function ease(current, wanted, dt)
    if wanted * current < 0 then
        current = 0
    end
    if math.abs(wanted) <= math.abs(current) then
        return wanted
    end
    return current + math.clamp(wanted - current, -5 * dt, 5 * dt)
end

---Sets the ship's Flight and trigger. It returns whether the player wants to boost.
function controls.apply(ship, dt)
    local flight, yaw, pitch = ship.Flight, steering()
    flight.yaw, flight.pitch = ease(flight.yaw, yaw, dt), ease(flight.pitch, pitch, dt)
    flight.roll = input.getAxis("rollLeft", "rollRight")
    flight.slideX, flight.slideY = input.getAxis("slideLeft", "slideRight"), input.getAxis("slideDown", "slideUp")
    flight.throttle = input.isDown("brake") and controls.BRAKE or 1
    ship.Guns.trigger = input.isDown("shoot")
    return input.isDown("boost")
end

return controls
