package combat

import (
	"cmp"
	"errors"
	"math"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/simmath"
)

// prototype makes the projectiles of one entity type.
type prototype struct {
	*ecs.Prototype
	// damage and team are the type's own.
	damage, team float64
}

// volley is projectiles that start from one point together.
type volley struct {
	x, y, speed, damage float64
	owner               ecs.Entity
	aim                 heading
	// fan is gone through again and again until there are size projectiles.
	fan  []heading
	size int
}

type vector struct{ X, Y float64 }

type projectileOptions struct {
	From      vector     `doc:"Where it starts."`
	Direction vector     `doc:"Which way it flies. Any length but zero will do."`
	Speed     *float64   `doc:"Units a second. The default is 1500."`
	Owner     ecs.Entity `lua:"owner,optional" doc:"It passes over this entity and its team."`
	Type      string     `lua:"type,optional" doc:"An entity type. The default is base:bullet."`
	Damage    *float64   `doc:"The default is the type's, or else 10."`
}

func (c *combat) exposeProjectiles() {
	c.host.Func(native.Func{Name: "makeProjectile", Params: []string{"options"}, Writes: true, Go: c.makeProjectile,
		Doc: "Makes a projectile and returns it. What its type leaves out comes from the default bullet."})
	c.host.Func(native.Func{Name: "clearVictims", Params: []string{"projectile"}, Writes: true, Go: c.clearVictims,
		Doc: "Lets a projectile hit again what it has already hit, and starts its pierce count afresh."})
}

func (c *combat) makeProjectile(o projectileOptions) (ecs.Entity, error) {
	p, err := c.prototype(cmp.Or(o.Type, defaultType))
	if err != nil {
		return 0, err
	}
	v := volley{x: o.From.X, y: o.From.Y, speed: valueOr(o.Speed, defaultSpeed), damage: valueOr(o.Damage, p.damage),
		owner: c.existing(o.Owner), fan: straightAhead, size: 1}
	dx, dy := o.Direction.X, o.Direction.Y
	if err := check(argument{"from.x", v.x, finite}, argument{"from.y", v.y, finite},
		argument{"direction.x", dx, finite}, argument{"direction.y", dy, finite},
		argument{"speed", v.speed, notNegative}, argument{"damage", v.damage, notNegative}); err != nil {
		return 0, err
	}
	if dx == 0 && dy == 0 {
		return 0, errors.New("direction is zero, so it points nowhere; give it an x or a y other than 0")
	}
	_, exponent := math.Frexp(max(math.Abs(dx), math.Abs(dy))) // so that no length overflows
	dx, dy = math.Ldexp(dx, -exponent), math.Ldexp(dy, -exponent)
	length := math.Sqrt(float64(dx*dx) + float64(dy*dy))
	v.aim = heading{dx / length, dy / length, simmath.Atan2(dy, dx)}
	made, err := c.launch(p, &v)
	if len(made) == 0 {
		return 0, err
	}
	return made[0], err
}

// prototypeNamed is prototype for an interned name, as a weapon keeps it.
func (c *combat) prototypeNamed(interned float64) (*prototype, error) {
	if known := c.factory.byName[interned]; known != nil {
		return known, nil
	}
	p, err := c.prototype(c.world.Interned(interned))
	if err == nil {
		c.factory.byName[interned] = p
	}
	return p, err
}

func (c *combat) prototype(name string) (*prototype, error) {
	typ, err := c.world.FindType(name)
	if p := c.factory.prototypes[typ]; p != nil || err != nil {
		return p, err
	}
	p := &prototype{damage: defaultDamage, team: math.NaN()}
	shot := c.projectile.component
	var added []ecs.Assignment
	if own := typ.Get(shot).Items(); own == nil {
		added = append(added, ecs.Assignment{Component: shot, Value: ecs.Record()})
	} else {
		p.damage = own[shot.Spec().Index("damage")].Float()
		if team := own[shot.Spec().Index("team")]; team.Truthy() {
			p.team = c.world.Intern(team.Text())
		}
	}
	p.Prototype, err = c.world.Prototype(typ, added...)
	if err != nil {
		return nil, err
	}
	c.factory.prototypes[typ] = p
	return p, nil
}

// launch makes a volley. The type's init runs for each projectile.
func (c *combat) launch(p *prototype, v *volley) ([]ecs.Entity, error) {
	first := v.aim.turned(v.fan[0])
	p.SetFloat(c.x.Field, v.x)
	p.SetFloat(c.y.Field, v.y)
	p.SetFloat(c.vx.Field, first.cos*v.speed)
	p.SetFloat(c.vy.Field, first.sin*v.speed)
	p.SetFloat(c.rot.Field, first.angle)
	p.SetFloat(c.projectile.damage, v.damage)
	p.SetFloat(c.projectile.owner, v.owner.Value().Float())
	p.SetFloat(c.projectile.team, or(c.teamOf(v.owner), p.team))

	var pooled *ecs.Table
	made, err := p.Spawn(v.size, func(t *ecs.Table, first int) {
		if len(v.fan) > 1 {
			c.fanOut(t, first, v)
		}
		if t.Has(c.pool.component) {
			pooled = t
			c.numberBirths(t, first)
		}
	})
	if pooled != nil {
		c.recycle(pooled.Type(), c.pool.Float(made[len(made)-1]))
	}
	return made, err
}

// fanOut gives each of a volley's rows its own direction.
func (c *combat) fanOut(t *ecs.Table, first int, v *volley) {
	vx, vy := floatsOf(t, c.vx.Field), floatsOf(t, c.vy.Field)
	rot := floatsOf(t, c.rot.Field)
	for row := first; row < first+v.size; {
		for _, turn := range v.fan {
			h := v.aim.turned(turn)
			vx[row], vy[row] = h.cos*v.speed, h.sin*v.speed
			rot[row] = h.angle
			row++
		}
	}
}

// teamOf returns the team that e fights for. A projectile's is its owner's.
func (c *combat) teamOf(e ecs.Entity) float64 {
	if team := c.team.Float(e); given(team) {
		return team
	}
	return c.projectile.team.Float(e)
}
