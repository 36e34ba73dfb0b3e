package combat

import (
	"math"

	"github.com/umg/umg/engine/combat/internal/spatial"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

// touchMargin lets a body touch a solid one that it has been stopped against.
const touchMargin = 100 * skin

// pulseZones is the system for damage zones.
func (c *combat) pulseZones(float64) {
	for _, t := range c.groups.zones.Tables() {
		for _, e := range t.Entities() {
			c.pulseZone(e)
		}
	}
}

func (c *combat) pulseZone(e ecs.Entity) {
	zone := &c.damageZone
	age := zone.age.Float(e)
	if !given(age) || c.world.Deleted(e) {
		return
	}
	zone.age.SetFloat(e, age+1)
	interval, duration := zone.interval.Float(e), or(zone.duration.Float(e), math.Inf(1))
	// Counting from the age, which is whole ticks, leaves no error to build up.
	pulsesBy := func(ticks float64) float64 {
		return math.Floor((min(ticks/native.TickRate, duration) + instant) / interval)
	}
	for pulses := pulsesBy(age+1) - pulsesBy(age); pulses > 0 && zone.component.Has(e) && !c.world.Deleted(e); pulses-- {
		c.harmAround(e, spatial.Shape{Radius: zone.radius.Float(e)}, zone.damage.Float(e))
	}
	if (age+1)/native.TickRate+instant >= zone.duration.Float(e) {
		c.timeOut(e)
	}
}

// dealContactDamage is the system for contact damage.
func (c *combat) dealContactDamage(dt float64) {
	contact := &c.contactDamage
	for _, t := range c.groups.contactDamagers.Tables() {
		for row, e := range t.Entities() {
			cooldown := contact.cooldown.Float(e)
			if cooldown > 0 {
				cooldown = countedDown(cooldown, dt)
				contact.cooldown.SetFloat(e, cooldown)
			}
			if cooldown != 0 || c.world.Deleted(e) {
				continue
			}
			shapes := c.shapeViews(t)
			if c.harmAround(e, shapes.at(row).Plus(spatial.Shape{Radius: touchMargin}), contact.damage.Float(e)) {
				contact.cooldown.SetFloat(e, contact.interval.Float(e))
			}
		}
	}
}

// harmAround damages whatever overlaps a shape round source, and says whether
// anything did.
func (c *combat) harmAround(source ecs.Entity, shape spatial.Shape, damage float64) bool {
	x, y, placed := c.position(source)
	if !placed {
		return false
	}
	targets := harming(c.sideOf(source))
	targets.self = source
	found := c.overlapping(shape, x, y, unlimited, &targets)
	for i := found.first; i < found.end; i++ {
		target := c.overlaps[i]
		c.hurt(target.entity, damage, &blow{source, targets.spared, or(c.knockback.Float(source), 0)}, target.dx, target.dy)
	}
	c.overlaps = c.overlaps[:found.first]
	return found.end > found.first
}

// countDown is the system for lifetimes and invulnerability.
func (c *combat) countDown(dt float64) {
	for _, t := range c.groups.invulnerables.Tables() {
		remaining := t.Column(c.invulnerability.remaining).Floats()
		for row := range t.Len() {
			remaining[row] = countedDown(remaining[row], dt)
		}
	}
	c.timedOut = c.timedOut[:0]
	for _, t := range c.groups.timed.Tables() {
		lifetimes := t.Column(c.lifetime.Field).Floats()
		for row, e := range t.Entities() {
			lifetimes[row] = countedDown(lifetimes[row], dt)
			if lifetimes[row] == 0 {
				c.timedOut = append(c.timedOut, e)
			}
		}
	}
	for _, e := range c.timedOut {
		if c.lifetime.Float(e) == 0 { // unless a handler has just extended it
			c.timeOut(e)
		}
	}
}

func (c *combat) timeOut(e ecs.Entity) {
	if !c.world.Deleted(e) && c.projectile.component.Has(e) {
		c.expire(e)
	}
	c.world.Delete(e)
}

// countedDown takes dt off a countdown, which stops at exactly zero.
func countedDown(seconds, dt float64) float64 {
	seconds -= dt
	if seconds > instant {
		return seconds
	}
	return 0
}
