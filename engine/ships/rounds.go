package ships

import (
	"errors"
	"fmt"
	"slices"

	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

const (
	defaultDamage       = 10
	defaultRange        = 2000
	defaultBulletSpeed  = 600
	defaultMissileSpeed = 200
	defaultTurnRate     = 2
)

// rounds is the Bullet component or the Missile component.
type rounds struct {
	*ecs.Component
	velocity                   vectorFields
	damage, reach, owner, team *ecs.Field

	group      *ecs.Group
	speed      float64 // when none is given
	prototypes map[*ecs.Type]*ecs.Prototype
}

// homing is the fields that only a Missile has.
type homing struct{ target, turnRate *ecs.Field }

func (m *module) declareRounds() {
	m.bullets = m.declareRound("Bullet", "A round that flies straight.", defaultBulletSpeed)
	m.missiles = m.declareRound("Missile", "A round that turns toward its target.", defaultMissileSpeed,
		ecs.Spec{Name: "target", Kind: ecs.KindEntity, Optional: true, Doc: "Without one it flies straight."},
		amount("turnRate", defaultTurnRate, "The most that it turns, in radians a second."))
	m.homing = homing{m.missiles.Field("target"), m.missiles.Field("turnRate")}
}

func (m *module) declareRound(name, doc string, speed float64, extra ...ecs.Spec) rounds {
	spec := ecs.Spec{Name: name, Kind: ecs.KindRecord, Doc: doc, Fields: slices.Concat(
		vectorSpecs("v", "The velocity."),
		[]ecs.Spec{
			amount("damage", defaultDamage, ""),
			amount("range", defaultRange, "How far it has left to fly."),
		},
		extra,
	)}
	c := m.host.Component(combat.Owned(spec, m.team))
	c.Brings(m.transform.Component, ecs.Record())
	return rounds{
		Component: c, velocity: vectorFieldsOf(c, "v"),
		damage: c.Field("damage"), reach: c.Field("range"), owner: c.Field("owner"), team: c.Field("team"),
		group: native.Must(m.world.Group(c, m.transform.Component)),
		speed: speed, prototypes: map[*ecs.Type]*ecs.Prototype{},
	}
}

// bulletOptions is the argument of ships.fire.
type bulletOptions struct {
	From      vector
	Direction vector     `doc:"Of any length but zero."`
	Speed     *float64   `doc:"The default is 600."`
	Damage    *float64   `doc:"The default is 10."`
	Range     *float64   `doc:"The default is 2,000."`
	Owner     ecs.Entity `lua:",optional"`
	Type      string     `lua:",optional" doc:"An entity type, whose own Bullet gives the defaults."`
}

// missileOptions is the argument of ships.launch.
type missileOptions struct {
	From      vector
	Direction vector     `doc:"Of any length but zero."`
	Speed     *float64   `doc:"The default is 200."`
	Damage    *float64   `doc:"The default is 10."`
	Range     *float64   `doc:"The default is 2,000."`
	Owner     ecs.Entity `lua:",optional"`
	Type      string     `lua:",optional" doc:"An entity type, whose own Missile gives the defaults."`
	Target    ecs.Entity `lua:",optional"`
	TurnRate  *float64   `doc:"In radians a second. The default is 2."`
}

func (m *module) declareFiring() {
	m.host.Func(native.Func{Name: "fire", Params: []string{"options"}, Writes: true, Go: m.fire,
		Doc: "Makes a Bullet, and returns it."})
	m.host.Func(native.Func{Name: "launch", Params: []string{"options"}, Writes: true, Go: m.launch,
		Doc: "Makes a Missile, which homes on its target, and returns it."})
}

func (m *module) fire(o bulletOptions) (ecs.Entity, error) {
	return m.spawnRound(&m.bullets, missileOptions{
		From: o.From, Direction: o.Direction, Speed: o.Speed, Damage: o.Damage, Range: o.Range, Owner: o.Owner, Type: o.Type,
	})
}

func (m *module) launch(o missileOptions) (ecs.Entity, error) { return m.spawnRound(&m.missiles, o) }

func (m *module) spawnRound(kind *rounds, o missileOptions) (ecs.Entity, error) {
	if err := o.check(); err != nil {
		return 0, err
	}
	prototype, err := m.prototype(kind, o.Type)
	if err != nil {
		return 0, err
	}
	made, err := prototype.Spawn(1, func(t *ecs.Table, row int) { m.fillRound(kind, &o, t, row) })
	if err != nil {
		return 0, err
	}
	return made[0], nil
}

func (o *missileOptions) check() error {
	if _, ok := vec3(o.Direction).Unit(); !ok {
		return errors.New("direction must be finite and not zero; {z = 1} is straight ahead")
	}
	return errors.Join(checkPoint("from", vec3(o.From)), checkAmount("speed", o.Speed), checkAmount("damage", o.Damage),
		checkAmount("range", o.Range), checkAmount("turnRate", o.TurnRate))
}

var amounts = ecs.AtLeast(0)

func checkAmount(name string, x *float64) error {
	if x != nil && !amounts.Holds(*x) {
		return fmt.Errorf("%s must be %s, not %g", name, amounts, *x)
	}
	return nil
}

func (m *module) prototype(kind *rounds, typeName string) (prototype *ecs.Prototype, err error) {
	var typ *ecs.Type
	if typeName != "" {
		typ, err = m.world.FindType(typeName)
		if err != nil {
			return nil, err
		}
	}
	if known := kind.prototypes[typ]; known != nil {
		return known, nil
	}
	var lacking []ecs.Assignment
	if typ.Get(kind.Component).Kind() == ecs.KindNil {
		lacking = append(lacking, ecs.Assignment{Component: kind.Component, Value: ecs.Record()})
	}
	prototype, err = m.world.Prototype(typ, lacking...)
	if err == nil {
		kind.prototypes[typ] = prototype
	}
	return prototype, err
}

// fillRound writes what the caller chose over a new round's defaults.
func (m *module) fillRound(kind *rounds, o *missileOptions, t *ecs.Table, row int) {
	set := func(f *ecs.Field, x float64) { t.Column(f).Fill(row, 1, x) }
	setVec := func(f vectorFields, v vec3) {
		set(f.x, v.X)
		set(f.y, v.Y)
		set(f.z, v.Z)
	}
	setGiven := func(f *ecs.Field, x *float64) {
		if x != nil {
			set(f, *x)
		}
	}
	heading, _ := vec3(o.Direction).Unit()
	speed, rotation := kind.speed, facing(heading)
	if o.Speed != nil {
		speed = *o.Speed
	}
	setVec(m.transform.position, vec3(o.From))
	setVec(m.transform.axis, rotation.axis)
	set(m.transform.w, rotation.w)
	setVec(kind.velocity, heading.Times(speed))
	setGiven(kind.damage, o.Damage)
	setGiven(kind.reach, o.Range)
	setGiven(m.homing.turnRate, o.TurnRate)
	if o.Target != 0 {
		set(m.homing.target, float64(o.Target))
	}
	if o.Owner != 0 {
		set(kind.owner, float64(o.Owner))
		set(kind.team, m.teamOf(o.Owner))
	}
}
