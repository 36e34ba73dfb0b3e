package combat

import "github.com/umg/umg/engine/ecs"

// This file is the Go form of the Lua functions that change the world.

// Shot describes a projectile.
type Shot struct {
	// X and Y are where it starts. It flies along DX, DY, which may be of any length but zero.
	X, Y, DX, DY float64
	// Speed is in units a second. Zero stands for 1,500.
	Speed float64
	// Damage, if it is zero, is the type's, or else 10.
	Damage float64
	// Owner is the attacker. The projectile passes over this entity and its team.
	Owner ecs.Entity
	// Type is an entity type's name. Empty stands for "base:bullet".
	Type string
}

// Fire makes a projectile, as combat.makeProjectile does, and runs its type's init.
func (s *Space) Fire(shot Shot) (ecs.Entity, error) {
	s.shot = shot
	o := projectileOptions{From: vector{shot.X, shot.Y}, Direction: vector{shot.DX, shot.DY}, Owner: shot.Owner, Type: shot.Type}
	if shot.Speed != 0 {
		o.Speed = &s.shot.Speed
	}
	if shot.Damage != 0 {
		o.Damage = &s.shot.Damage
	}
	return s.c.makeProjectile(o)
}

// Blast describes an explosion.
type Blast struct {
	X, Y, Radius float64
	// Damage and Knockback are those at the centre, and fall with distance. Damage is then rounded down.
	Damage, Knockback float64
	// MinFalloff is the least share of them that anything in reach takes, from 0 to 1.
	MinFalloff float64
	// Owner is the attacker, who is spared along with its team. Source is what handlers are given as the source.
	Owner, Source ecs.Entity
}

// Explode hits each damageable that overlaps a circle once, as combat.explode does.
// During another blast it waits its turn. It calls events.
func (s *Space) Explode(b Blast) error {
	if err := s.c.world.Locked(); err != nil {
		return err
	}
	return s.c.explode(blastOptions{
		X: b.X, Y: b.Y, Radius: b.Radius, Damage: b.Damage, MinFalloff: &b.MinFalloff, Knockback: b.Knockback, Owner: b.Owner, Source: b.Source,
	})
}

// Heal adds health, up to any maxHealth, and returns how much. The amount must be
// finite and not negative. It calls events.
func (s *Space) Heal(target ecs.Entity, amount float64) float64 {
	healed, err := s.c.heal(target, amount)
	s.c.host.Report(err)
	return healed
}

// SideOf returns whom a projectile, zone or body does harm for.
func (s *Space) SideOf(e ecs.Entity) Side { return s.c.sideOf(e) }
