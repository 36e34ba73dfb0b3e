package combat

import (
	"cmp"
	"errors"
	"math"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

// blow is where damage comes from. The attacker is the side's owner.
type blow struct {
	source    ecs.Entity
	side      Side
	knockback float64
}

// damageCall lets a call of damaged learn that its target died in a nested one.
type damageCall struct {
	target ecs.Entity
	fatal  bool
}

var errMultiplier = errors.New("the answers to damageMultiplier come to NaN, so they are ignored; answer with finite numbers")

func (c *combat) exposeDamage() {
	c.host.Func(native.Func{Name: "damage", Params: []string{"target", "amount", "source?"}, Writes: true, Go: c.damage,
		Doc: "Takes health as a hit would, whatever the teams, and returns how much. The attacker is the source's owner, or the source " +
			"itself if it is neither a projectile nor a zone. A target that is dead, invulnerable or without health takes none."})
	c.host.Func(native.Func{Name: "heal", Params: []string{"target", "amount"}, Writes: true, Go: c.heal,
		Doc: "Adds health, up to maxHealth if the target has one, and returns how much. The dead stay dead."})
	c.host.Func(native.Func{Name: "explode", Params: []string{"options"}, Writes: true, Go: c.explode,
		Doc: "Sets off a blast, which hits each damageable that overlaps its circle once. During another blast, it waits its turn."})
}

func (c *combat) damage(target ecs.Entity, amount float64, source ecs.Entity) (float64, error) {
	if err := check(argument{"amount", amount, notNegative}); err != nil {
		return 0, err
	}
	source = c.existing(source)
	return c.hurt(target, amount, &blow{source: source, side: c.sideOf(source)}, 0, 0), nil
}

// Blow is where damage comes from.
type Blow struct {
	// Source is what handlers are given as the source, and the side's owner is the attacker.
	Source ecs.Entity
	Side   Side
	// Knockback is how far the target is pushed along DX, DY, which may be of any length.
	Knockback, DX, DY float64
}

// Damage takes the path that all damage does, whatever the teams, and returns the
// health lost. The amount must be finite and not negative. It calls events.
func (s *Space) Damage(target ecs.Entity, amount float64, by Blow) float64 {
	if err := cmp.Or(s.c.world.Locked(), check(argument{"amount", amount, notNegative})); err != nil {
		s.c.host.Report(err)
		return 0
	}
	return s.c.hurt(target, amount, &blow{s.c.existing(by.Source), by.Side, by.Knockback}, by.DX, by.DY)
}

// sideOf returns whom a projectile, zone or body does harm for.
func (c *combat) sideOf(e ecs.Entity) Side {
	zone, isZone := c.damageZone.side(e), c.damageZone.component.Has(e)
	switch {
	case isZone && (c.world.Exists(zone.Owner) || given(zone.Team)):
		return zone
	case c.projectile.component.Has(e):
		return c.projectile.side(e)
	case isZone && !c.health.component.Has(e):
		return Side{Team: c.team.Float(e)}
	}
	return Side{Owner: e, Team: c.team.Float(e)}
}

// hurt is the path that all damage takes. Any knockback is along dx, dy. It
// returns the health lost.
func (c *combat) hurt(target ecs.Entity, amount float64, by *blow, dx, dy float64) float64 {
	if !c.vulnerable(target) {
		return 0
	}
	if c.damageMultiplier.Heard() {
		amount = c.multiplied(amount, target, by.source)
		if !c.vulnerable(target) {
			return 0
		}
	}
	health := c.health.Float(target) - amount
	c.health.SetFloat(target, health)
	if safety := c.invulnerability.duration.Float(target); safety > 0 && amount > 0 {
		c.invulnerability.remaining.SetFloat(target, safety)
	}
	c.knockBack(target, by.knockback, dx, dy)

	if c.damaged.Heard() {
		depth := len(c.damaging)
		c.damaging = append(c.damaging, damageCall{target: target})
		c.damaged.Call(Damaged{target, amount, by.source, c.existing(by.side.Owner)})
		dead := c.damaging[depth].fatal
		c.damaging = c.damaging[:depth]
		if dead {
			return amount
		}
		health = c.health.Float(target) // a handler may have saved it
	}
	if health <= 0 {
		c.kill(target, by)
	}
	return amount
}

func (c *combat) vulnerable(e ecs.Entity) bool {
	return !c.world.Deleted(e) && given(c.health.Float(e)) && !(c.invulnerability.remaining.Float(e) > 0)
}

func (c *combat) multiplied(amount float64, target, source ecs.Entity) float64 {
	factor, answered := c.damageMultiplier.Ask(DamageMultiplier{target, source})
	if math.IsNaN(factor) {
		c.host.Report(errMultiplier)
		return amount
	}
	if !answered || amount == 0 {
		return amount
	}
	return min(amount*max(factor, 0), math.MaxFloat64)
}

// kill deletes first, as the deleted take no damage and so cannot die twice.
func (c *combat) kill(target ecs.Entity, by *blow) {
	c.world.Delete(target)
	for i := range c.damaging {
		if c.damaging[i].target == target {
			c.damaging[i].fatal = true
		}
	}
	c.beginChain()
	c.died.Call(Died{target, by.source, c.existing(by.side.Owner)})
	if given(c.explosive.radius.Float(target)) {
		c.detonate(target, by.side)
	}
}

func (c *combat) heal(target ecs.Entity, amount float64) (float64, error) {
	if err := cmp.Or(c.world.Locked(), check(argument{"amount", amount, notNegative})); err != nil {
		return 0, err
	}
	health := c.health.Float(target)
	healed := min(health+amount, or(c.maxHealth.Float(target), math.MaxFloat64))
	if c.world.Deleted(target) || !(healed > health) {
		return 0, nil
	}
	c.health.SetFloat(target, healed)
	c.healed.Call(Healed{target, healed - health})
	return healed - health, nil
}
