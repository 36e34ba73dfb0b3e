package combat

import (
	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/native"
)

type topics struct {
	weaponFired        *bus.Event[WeaponFired]
	projectileContact  *bus.Question[ProjectileContact, string]
	projectileHit      *bus.Event[ProjectileHit]
	projectileHitSolid *bus.Event[ProjectileHitSolid]
	projectileExpired  *bus.Event[ProjectileExpired]
	damageMultiplier   *bus.Question[DamageMultiplier, float64]
	damaged            *bus.Event[Damaged]
	healed             *bus.Event[Healed]
	died               *bus.Event[Died]
	exploded           *bus.Event[Exploded]
}

func (t *topics) defineTopics(b *bus.Bus) {
	define(b, &t.weaponFired, "weaponFired", "A weapon has made a projectile, which has yet to move. It is called for each one in a fan.")
	define(b, &t.projectileHit, "projectileHit", "A projectile has hit something damageable, and dealt its damage.")
	define(b, &t.projectileHitSolid, "projectileHitSolid", "A projectile has hit a solid.")
	define(b, &t.projectileExpired, "projectileExpired", "A projectile has run out of range or lifetime, and is about to end.")
	define(b, &t.damaged, "damaged", "Health has been taken. Raise it above zero here to save the target.")
	define(b, &t.healed, "healed", "combat.heal has added health.")
	define(b, &t.died, "died", "Damage has left the target with no health. It is called once, and the target is queued for deletion.")
	define(b, &t.exploded, "exploded", "A blast has gone off, and dealt its damage.")

	t.projectileContact = native.Must(bus.DefineQuestion[ProjectileContact, string](b, "projectileContact", bus.Or,
		`A projectile touches a body. Answer nothing for an ordinary hit, "pass" to ignore the body, `+
			`or "keep" for a hit that leaves the projectile alive at that point.`))
	t.damageMultiplier = native.Must(bus.DefineQuestion[DamageMultiplier, float64](b, "damageMultiplier", bus.Multiply,
		"Damage is about to be dealt. The answers multiply it, and a product below zero counts as zero."))
}

func define[T any](b *bus.Bus, event **bus.Event[T], name, doc string) {
	*event = native.Must(bus.DefineEvent[T](b, name, doc))
}
