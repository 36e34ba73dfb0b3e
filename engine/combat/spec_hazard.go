package combat

import (
	"github.com/umg/umg/engine/ecs"
)

const (
	defaultMinFalloff = 0.2
	// shortestInterval bounds the pulses that one zone can owe in a tick.
	shortestInterval = 0.001
)

type hazardComponents struct {
	knockback scalar

	explosive struct {
		component                  *ecs.Component
		radius, damage, minFalloff *ecs.Field
	}
	damageZone struct {
		component                          *ecs.Component
		radius, damage, interval, duration *ecs.Field
		ownership
		// age is in ticks.
		age *ecs.Field
	}
	contactDamage struct {
		component                  *ecs.Component
		damage, interval, cooldown *ecs.Field
	}
}

// ownership is the fields that [Owned] adds.
type ownership struct{ owner, team *ecs.Field }

func (c *combat) owned(record *ecs.Spec) { *record = Owned(*record, c.team.component) }

func ownershipOf(record *ecs.Component) ownership {
	return ownership{record.Field("owner"), record.Field("team")}
}

func (o ownership) side(e ecs.Entity) Side { return sideFrom(o.owner.Float(e), o.team.Float(e)) }

func (c *combat) declareHazards() {
	c.knockback = c.scalar(number("knockback", finite,
		"How far its hits, blast, zone or touch push a body that has vx and vy. Below zero it pulls."))

	c.explosive.component = c.record("explosive", "It goes off when it ends, if it is a projectile, or when it dies.", []binding{
		{&c.explosive.radius, number("radius", notNegative, "How far the blast reaches.")},
		{&c.explosive.damage, number("damage", notNegative, "The damage at the centre. It falls with distance, and is rounded down.")},
		{&c.explosive.minFalloff, withDefault(defaultMinFalloff, number("minFalloff", fraction, "The least share of the damage that anything in reach takes."))},
	})

	zone := &c.damageZone
	zone.component = c.record("damageZone", "A circle that damages whatever overlaps it, after each interval.", []binding{
		{&zone.radius, number("radius", notNegative, "How far it reaches.")},
		{&zone.damage, number("damage", notNegative, "The damage of each pulse.")},
		{&zone.interval, number("interval", ecs.AtLeast(shortestInterval), "Seconds from one pulse to the next.")},
		{&zone.duration, optional(number("duration", endless, "Seconds from its start until the entity is deleted. If nil, it stays."))},
		{&zone.age, withDefault(0, hidden("age"))},
	}, c.owned)
	zone.ownership = ownershipOf(zone.component)

	touch := &c.contactDamage
	touch.component = c.record("contactDamage", "It damages whatever touches its hitbox and is not on its team.", []binding{
		{&touch.damage, withDefault(defaultDamage, number("damage", notNegative, "The damage of each touch."))},
		{&touch.interval, withDefault(0.5, number("interval", ecs.Positive(), "Seconds that it waits after a touch."))},
		{&touch.cooldown, withDefault(0, hidden("cooldown"))},
	})
}
