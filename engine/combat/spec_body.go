package combat

import (
	"errors"

	"github.com/umg/umg/engine/ecs"
)

type bodyComponents struct {
	x, y, rot, vx, vy, speedScale            scalar
	solid, team, health, maxHealth, lifetime scalar
	attachedTo, knockbackScale               scalar

	hitbox struct {
		component    *ecs.Component
		w, h, radius *ecs.Field
		// movedX and movedY are how far the body has travelled in this tick.
		movedX, movedY *ecs.Field
	}
	attachment struct {
		component     *ecs.Component
		x, y, rotates *ecs.Field
		// parent is the id that x and y were meant for.
		parent *ecs.Field
	}
	invulnerability struct {
		component           *ecs.Component
		duration, remaining *ecs.Field
	}
	shove struct {
		component *ecs.Component
		x, y      *ecs.Field
	}
}

func (c *combat) declareBodies() {
	c.x = c.scalar(number("x", finite, "The position of the centre, growing to the right."))
	c.y = c.scalar(number("y", finite, "The position of the centre, growing downward."))
	c.rot = c.scalar(number("rot", finite, "Which way it faces, in radians from the +x axis toward +y. Hitboxes do not turn."))
	c.vx = c.scalar(number("vx", finite, "Velocity along x, in units a second. Whatever has x, y, vx and vy moves."))
	c.vy = c.scalar(number("vy", finite, "Velocity along y, in units a second."))
	c.speedScale = c.scalar(number("speedScale", notNegative, "Multiplies movement, leaving vx and vy as they are."))
	c.solid = c.scalar(ecs.Spec{Name: "solid", Kind: ecs.KindBool,
		Doc: "With a hitbox, it ends projectiles and stops whatever moves and has a hitbox."})
	c.team = c.scalar(ecs.Spec{Name: "team", Kind: ecs.KindString, Interned: true,
		Doc: "Shots, blasts, zones and contact damage pass over their owner's team."})
	c.health = c.scalar(number("health", nil, "With a hitbox, it can be hit. It dies when damage leaves it at or below zero."))
	c.maxHealth = c.scalar(number("maxHealth", endless, "The most that combat.heal brings health up to."))
	c.lifetime = c.scalar(number("lifetime", endless, "Seconds until it is deleted, counting down. A projectile expires then."))
	c.knockbackScale = c.scalar(number("knockbackScale", notNegative, "Multiplies the knockback that it takes. At 0 it stands firm."))

	c.hitbox.component = c.record("hitbox", "The shape that collides, centred on x and y: { w, h } or { radius }.", []binding{
		{&c.hitbox.w, optional(number("w", notNegative, "The width of a box."))},
		{&c.hitbox.h, optional(number("h", notNegative, "The height of a box."))},
		{&c.hitbox.radius, optional(number("radius", notNegative, "Makes it a circle, whatever w and h are."))},
		{&c.hitbox.movedX, withDefault(0, hidden("movedX"))},
		{&c.hitbox.movedY, withDefault(0, hidden("movedY"))},
	}, needsShape)

	c.invulnerability.component = c.record("invulnerability", "After losing health, it takes no damage for a while.", []binding{
		{&c.invulnerability.duration, withDefault(0.5, number("duration", endless, "Seconds of safety that each wound gives."))},
		{&c.invulnerability.remaining, withDefault(0, number("remaining", endless, "Seconds of safety left, counting down."))},
	})

	c.shove.component = c.record("shove", "Knockback that is still to be travelled. A body gains it when first knocked back.", []binding{
		{&c.shove.x, withDefault(0, number("x", finite, "The distance left along x."))},
		{&c.shove.y, withDefault(0, number("y", finite, "The distance left along y."))},
	})
	c.declareAttachments()
}

func (c *combat) declareAttachments() {
	c.attachedTo = c.scalar(ecs.Spec{Name: "attachedTo", Kind: ecs.KindEntity,
		Doc: "The entity that carries this one, as attachment says. When that is gone, this one stays where it is."})
	c.attachment.component = c.record("attachment", "Where an entity with attachedTo sits on its carrier.", []binding{
		{&c.attachment.x, optional(number("x", finite, "The offset from the carrier. If nil, it is taken from where the two are."))},
		{&c.attachment.y, optional(number("y", finite, "As x."))},
		{&c.attachment.rotates, ecs.Spec{Name: "rotates", Kind: ecs.KindBool, Default: ecs.Bool(false),
			Doc: "Whether the offset turns with the carrier's rot."}},
		{&c.attachment.parent, hidden("parent")},
	})
	c.attachedTo.component.Brings(c.attachment.component, ecs.Record())
	c.attachedTo.component.Brings(c.x.component, ecs.Number(0))
	c.attachedTo.component.Brings(c.y.component, ecs.Number(0))
}

func needsShape(hitbox *ecs.Spec) {
	w, h := hitbox.Index("w"), hitbox.Index("h")
	radius := hitbox.Index("radius")
	hitbox.Check = func(v ecs.Value) error {
		if fields := v.Items(); !fields[radius].Truthy() && (!fields[w].Truthy() || !fields[h].Truthy()) {
			return errors.New("has no shape; give it both w and h, or a radius")
		}
		return nil
	}
}
