local hero = require("tests._sheet")

-- The frame now, and after each of so many tenths of a second.
local function frames(t, ent, count)
    local seen = { ent.sprite.frame }
    for i = 2, count do
        t:step(6)
        seen[i] = ent.sprite.frame
    end
    return seen
end

test("tags loop, run backward and turn without showing a frame twice", function(t)
    t:equal(frames(t, hero({ tag = "run" }), 7), { 2, 3, 4, 2, 3, 4, 2 })
    t:equal(frames(t, hero({ tag = "rewind" }), 5), { 3, 2, 1, 1, 1 })
    t:equal(frames(t, hero({ tag = "bob" }), 8), { 1, 2, 3, 2, 1, 2, 3, 2 })
    t:equal(frames(t, hero({ tag = "nod" }), 7), { 1, 2, 3, 2, 1, 1, 1 })
end)

test("with no tag the sheet loops, unless a frame is given", function(t)
    t:equal(frames(t, hero({}), 3), { 1, 2, 3 })
    local ent = hero({ frame = 5 })
    t:equal(frames(t, ent, 3), { 5, 5, 5 })
    ent.sprite.frame = nil
    t:equal(frames(t, ent, 2), { 1, 2 })
end)

test("speed scales time", function(t)
    t:equal(frames(t, hero({ tag = "run", speed = 2 }), 4), { 2, 4, 3, 2 })
    t:equal(frames(t, hero({ tag = "run", speed = 0.5 }), 4), { 2, 2, 3, 3 })
    local ent = hero({ tag = "run", speed = 0 })
    t:equal(frames(t, ent, 2), { 2, 2 })
    ent.sprite.speed = 1000
    t:step()
    t:equal(ent.sprite.frame, 2 + math.floor(1000 / 6) % 3)
end)

test("a new tag starts from its beginning, and the same one carries on", function(t)
    local ent = hero({ tag = "idle" })
    t:step(4)
    umg.on("@update", function()
        for _, each in umg.group("sprite"):ipairs() do
            each.sprite.tag = "run"
        end
    end)
    t:step(5)
    t:equal(ent.sprite.frame, 2)
    t:step()
    t:equal(ent.sprite.frame, 3)
    ent.sprite:play()
    t:equal(ent.sprite.frame, 2)
end)

test("setting frame goes there, and the tag plays on", function(t)
    t:equal(frames(t, hero({ tag = "run", frame = 4 }), 3), { 4, 2, 3 })
    local ent = hero({ tag = "run" })
    ent.sprite.frame = 7
    t:equal(frames(t, ent, 3), { 7, 2, 3 })
end)

test("another sheet, and a clone, carry on from the same moment", function(t)
    sprites.define("ghost", { sheet = "hero", tags = { run = { from = 5, to = 7 } } })
    local ent = hero({ tag = "run" })
    t:step(9)
    local twin = ent:clone()
    ent.sprite.sheet = "ghost"
    t:equal(ent.sprite.frame, 6)
    t:step(3)
    t:equal({ ent.sprite.frame, twin.sprite.frame }, { 7, 4 })
end)

test("animationEnded comes once, when the last frame has had its time", function(t)
    local ended = t:record("animationEnded")
    local ent = hero({ tag = "die" })
    hero({ tag = "run" })
    t:step(5)
    t:equal({ #ended, ent.sprite.frame }, { 0, 6 })
    t:step()
    t:equal({ unpack(ended[1]) }, { ent, "die" })
    ent.sprite.tag = "die"
    ent.sprite.sheet = "hero"
    t:step(60)
    t:equal({ #ended, ent.sprite.frame }, { 1, 6 })
    ent.sprite:play("odd")
    t:step(59)
    t:equal(#ended, 1)
    t:step()
    t:equal(#ended, 2)
end)

test("a handler of animationEnded may change tags, spawn and delete", function(t)
    local first, second, third = hero({ tag = "die" }), hero({ tag = "die" }), hero({ tag = "die" })
    local heard = {}
    umg.on("animationEnded", function(ent)
        heard[#heard + 1] = ent
        ent.sprite.tag = "run"
        second:delete()
        hero({ tag = "idle" })
    end)
    t:step(12)
    t:equal(heard, { first, third })
    t:equal(third.sprite.frame, 3)
end)

test("a tag is found however its accents are written", function(t)
    sprites.define("accented", { sheet = "hero", tags = { ["saute\204\129"] = { from = 5, to = 6 } } })
    t:equal(frames(t, hero({ sheet = "accented", tag = "saut\195\169" }), 3), { 5, 6, 5 })
end)

test("nothing plays in a pause", function(t)
    local ent = hero({ tag = "run" })
    umg.setPaused(true)
    t:equal(frames(t, ent, 3), { 2, 2, 2 })
end)

test("mistakes are refused with their cure", function(t)
    local function refused(cure, fn, ...)
        local ok, message = pcall(fn, ...)
        t:equal(ok, false, cure)
        t:equal(message:find(cure, 1, true) ~= nil, true, message)
    end
    refused('try "hero"', hero, { sheet = "herp" })
    refused("sprites.define", hero, { sheet = "dragon" })
    refused('try "run"', hero, { tag = "rnu" })
    refused("has no frame 999", hero, { frame = 999 })
    local image = "normalHandgunBullet"
    for cure, sheet in pairs({
        ["say what to cut up"] = {},
        ["cannot be cut into frames of 500×6"] = { image = image, width = 500 },
        ["cannot be cut into frames of 12×0"] = { image = image, height = 0 },
        ['tag "run": there is no frame 2'] = { image = image, tags = { run = { from = 1, to = 2 } } },
        ["fps must be from"] = { image = image, tags = { run = { fps = 0 } } },
        ["tags.run.loop must be"] = { image = image, tags = { run = { loop = "no" } } },
        ["tags must have names"] = { image = image, tags = { { from = 1 } } },
        ["give either sheet"] = { image = image, sheet = "hero" },
    }) do
        refused(cure, sprites.define, "bad", sheet)
    end
    local ent = hero({ tag = "run" })
    t:step(6)
    refused("has no tag", function()
        ent.sprite.tag = "fly"
    end)
    t:equal({ ent.sprite.tag, ent.sprite.frame }, { "run", 3 })
end)
