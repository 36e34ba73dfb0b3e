-- The stock projectiles. The projectile component brings the rest: image, hitbox and range.
umg.defineEntityType("base:bullet", { projectile = {} })
umg.defineEntityType("base:missile", { projectile = {}, homing = {} })
