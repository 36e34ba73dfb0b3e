package combat

import "github.com/umg/umg/engine/ecs"

// WeaponFired is the event weaponFired.
type WeaponFired struct {
	Shooter    ecs.Entity
	Projectile ecs.Entity
}

// ProjectileContact is the question projectileContact, answered with a string.
type ProjectileContact struct {
	Projectile ecs.Entity
	Other      ecs.Entity
	X          float64 `doc:"Where the projectile's centre is as they touch."`
	Y          float64
	NX         float64 `lua:"nx" doc:"The unit normal of the surface, pointing at the projectile."`
	NY         float64 `lua:"ny"`
}

// ProjectileHit is the event projectileHit.
type ProjectileHit struct {
	Projectile ecs.Entity
	Target     ecs.Entity
}

// ProjectileHitSolid is the event projectileHitSolid.
type ProjectileHitSolid struct {
	Projectile ecs.Entity
	Solid      ecs.Entity
}

// ProjectileExpired is the event projectileExpired.
type ProjectileExpired struct {
	Projectile ecs.Entity
}

// DamageMultiplier is the question damageMultiplier, answered with a float64.
type DamageMultiplier struct {
	Target ecs.Entity
	Source ecs.Entity `lua:"source,optional" doc:"The projectile, zone or body that does the damage."`
}

// Damaged is the event damaged.
type Damaged struct {
	Target   ecs.Entity
	Amount   float64    `doc:"Health lost, after multipliers."`
	Source   ecs.Entity `lua:"source,optional" doc:"The projectile, zone or body that did it."`
	Attacker ecs.Entity `lua:"attacker,optional" doc:"The source's owner."`
}

// Healed is the event healed.
type Healed struct {
	Target ecs.Entity
	Amount float64 `doc:"Health gained."`
}

// Died is the event died.
type Died struct {
	Target   ecs.Entity
	Source   ecs.Entity `lua:"source,optional" doc:"The projectile, zone or body that did it."`
	Attacker ecs.Entity `lua:"attacker,optional" doc:"The source's owner."`
}

// Exploded is the event exploded.
type Exploded struct {
	X, Y, Radius float64
	Source       ecs.Entity `lua:"source,optional" doc:"The projectile or body that went off."`
}
