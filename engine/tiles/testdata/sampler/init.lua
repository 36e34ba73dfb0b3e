components.define("mood", "string")
umg.defineEntityType("slime", { health = 1, mood = "none", hitbox = { radius = 4 } })
