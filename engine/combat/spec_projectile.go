package combat

import (
	"fmt"
	"math"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

const (
	defaultType   = "base:bullet"
	defaultDamage = 10
	defaultSpeed  = 1500
)

type projectileComponents struct {
	pierce, pool scalar

	projectile struct {
		component *ecs.Component
		damage    *ecs.Field
		ownership
		victims victimFields
		// kept is whether a contact has ever been answered with "keep".
		kept *ecs.Field
		// born orders the projectiles of a pool, oldest first.
		born *ecs.Field
	}
	effectiveRange struct {
		component     *ecs.Component
		base, current *ecs.Field
	}
	homing struct {
		component              *ecs.Component
		turnRate, target, seek *ecs.Field
		// wait is the ticks until it next looks for a target.
		wait *ecs.Field
	}
}

type weaponRecord struct {
	component                                 *ecs.Component
	fireRateMs, damage, projectileType, speed *ecs.Field
	lastShotTime, aim, trigger, count, spread *ecs.Field
	rateScale                                 scalar
}

func (c *combat) declareProjectiles() {
	shot := &c.projectile
	shot.component = c.record("projectile", "It flies along vx and vy, and hits what is in its way. It brings the rest of a bullet with it.",
		append(shot.victims.bindings(),
			binding{&shot.damage, withDefault(defaultDamage, number("damage", notNegative, "The damage of each hit."))},
			binding{&shot.kept, withDefault(0, hidden("kept"))},
			binding{&shot.born, hidden("born")},
		), c.owned)
	shot.ownership = ownershipOf(shot.component)

	c.effectiveRange.component = c.record("effectiveRange", "How far a projectile flies before it expires.", []binding{
		{&c.effectiveRange.base, withDefault(400, number("base", endless, "The whole range."))},
		{&c.effectiveRange.current, optional(number("current", endless, "The range that is left. It starts as base."))},
	}, startsFull)

	c.pierce = c.scalar(number("pierce", &ecs.Range{Min: 1, Max: math.Inf(1), Whole: true},
		"The projectile ends on this victim, counting from 1, and hits each victim once."))
	c.pool = c.scalar(number("pool", &ecs.Range{Min: 1, Max: math.MaxFloat64, Whole: true},
		"The most projectiles of this type that may live at once. One more recycles the oldest, which neither explodes nor expires."))

	c.homing.component = c.record("homing", "It turns toward a target, and keeps its speed.", []binding{
		{&c.homing.turnRate, withDefault(4, number("turnRate", notNegative, "Each tick the heading is blended toward the target by turnRate * dt."))},
		{&c.homing.target, ecs.Spec{Name: "target", Kind: ecs.KindEntity, Optional: true,
			Doc: "What it chases. With none, it takes the nearest thing that it could still damage."}},
		{&c.homing.seek, ecs.Spec{Name: "seek", Kind: ecs.KindString, Optional: true, Interned: true,
			Doc: "The name of a component that a target must have to be picked."}},
		{&c.homing.wait, withDefault(0, hidden("wait"))},
	})
	c.bringBulletDefaults()
}

func (c *combat) bringBulletDefaults() {
	brings := c.projectile.component.Brings
	for _, s := range []scalar{c.x, c.y, c.rot, c.vx, c.vy} {
		brings(s.component, ecs.Number(0))
	}
	brings(c.effectiveRange.component, ecs.Record())
	brings(c.hitbox.component, c.hitbox.component.Spec().Record(map[string]ecs.Value{"w": ecs.Number(6), "h": ecs.Number(6)}))
	brings(native.Must(c.world.Component("image")), ecs.String("normalHandgunBullet"))
	brings(native.Must(c.world.Component("drawDepth")), ecs.Number(5))
}

func startsFull(effectiveRange *ecs.Spec) {
	base, current := effectiveRange.Index("base"), effectiveRange.Index("current")
	effectiveRange.Check = func(v ecs.Value) error {
		if fields := v.Items(); fields[current].Kind() == ecs.KindNil {
			fields[current] = fields[base]
		}
		return nil
	}
}

func (c *combat) declareWeapons() {
	w := &c.weapon
	w.rateScale = c.scalar(number("fireRateScale", notNegative, "Multiplies the weapon's rate of fire. At 0 it holds fire."))
	w.component = c.record("weapon", "With x and y, it shoots. With an input component it fires to the right while input.shoot is true; "+
		"without, to the left, in the first 100 ms of every 2 seconds.", []binding{
		{&w.fireRateMs, withDefault(200, number("fireRateMs", ecs.Positive(), "Milliseconds from one shot to the next. It may be less than a tick."))},
		{&w.damage, withDefault(defaultDamage, number("damage", notNegative, "The damage that each projectile gets."))},
		{&w.projectileType, ecs.Spec{Name: "projectileType", Kind: ecs.KindString, Interned: true, Default: ecs.String(defaultType),
			Check: c.checkType, Doc: "The entity type that it fires."}},
		{&w.speed, withDefault(defaultSpeed, number("speed", notNegative, "The projectiles' speed, in units a second."))},
		{&w.lastShotTime, optional(number("lastShotTime", finite, "World time of the last shot, in milliseconds. Nil or 0 means never."))},
		{&w.aim, optional(number("aim", finite, "The angle to fire at, in place of right or left."))},
		{&w.trigger, ecs.Spec{Name: "trigger", Kind: ecs.KindBool, Optional: true, Doc: "True fires and false holds fire, in place of the usual rule."}},
		{&w.count, withDefault(1, number("count", &ecs.Range{Min: 1, Max: 100_000, Whole: true}, "Projectiles in each shot."))},
		{&w.spread, withDefault(0, number("spread", notNegative, "The angle that they fan over, ends included. A full turn or more makes a ring."))},
	})
}

func (c *combat) checkType(name ecs.Value) error {
	if _, err := c.world.FindType(name.Text()); err != nil && !c.isLoadedWith(name.Text()) {
		return fmt.Errorf("cannot be fired: %w", err)
	}
	return nil
}

// isLoadedWith says whether some weapon has this type already. One that a save
// has kept for an absent mod can then be copied like any other.
func (c *combat) isLoadedWith(typeName string) bool {
	for _, t := range c.groups.armed.Tables() {
		for _, e := range t.Entities() {
			if c.weapon.projectileType.Get(e).Text() == typeName {
				return true
			}
		}
	}
	return false
}
