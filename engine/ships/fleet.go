package ships

import (
	"errors"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/simmath"
)

// Fleet gives other modules the Lua functions of ships. Use it only from the goroutine that runs the tick.
type Fleet struct {
	m *module
	// round is what spawn's options point into, which would otherwise be allocated.
	round Round
}

// FleetOf returns the world's fleet, or an error if ships is not switched on yet.
func FleetOf(host native.Host) (*Fleet, error) {
	fleet, ok := host.Provided(moduleName).(*Fleet)
	if !ok {
		return nil, errors.New(`it builds on ships; put "ships" in its Needs`)
	}
	return fleet, nil
}

// Round describes a bullet or a missile. A number that is zero takes its default, as in Lua.
type Round struct {
	// Direction may be of any length but zero.
	From, Direction      simmath.Vec3
	Speed, Damage, Range float64
	// Owner is the attacker. The round passes over this entity and its team.
	Owner ecs.Entity
	// Type is an entity type's name, or empty for none.
	Type string
	// Target and TurnRate, in radians a second, are a missile's. A bullet ignores them.
	Target   ecs.Entity
	TurnRate float64
}

// Fire makes a bullet.
func (f *Fleet) Fire(r Round) (ecs.Entity, error) {
	r.Target, r.TurnRate = 0, 0
	return f.spawn(&f.m.bullets, r)
}

// Launch makes a missile.
func (f *Fleet) Launch(r Round) (ecs.Entity, error) { return f.spawn(&f.m.missiles, r) }

func (f *Fleet) spawn(kind *rounds, given Round) (ecs.Entity, error) {
	f.round = given
	r := &f.round
	return f.m.spawnRound(kind, missileOptions{
		From: vector(r.From), Direction: vector(r.Direction), Owner: r.Owner, Type: r.Type, Target: r.Target,
		Speed: unlessZero(&r.Speed), Damage: unlessZero(&r.Damage), Range: unlessZero(&r.Range), TurnRate: unlessZero(&r.TurnRate),
	})
}

func unlessZero(x *float64) *float64 {
	if *x == 0 {
		return nil
	}
	return x
}

// DamagePart damages a part without a round, as a blast or a collision does. The
// source and the attacker may be 0. It calls events, but not partHit.
func (f *Fleet) DamagePart(ship ecs.Entity, part string, amount float64, source, attacker ecs.Entity) error {
	if err := f.m.world.Locked(); err != nil {
		return err
	}
	return f.m.damagePart(ship, part, amount, source, attacker)
}

// Destroy announces every part that is still attached, calls died, and deletes the ship.
func (f *Fleet) Destroy(ship, source, attacker ecs.Entity) {
	if err := f.m.world.Locked(); err != nil {
		f.m.host.Report(err)
		return
	}
	f.m.destroyShip(ship, source, attacker)
}

// Teleport puts a ship at a point without flying it through the rounds in between.
func (f *Fleet) Teleport(ship ecs.Entity, to simmath.Vec3) error {
	if err := f.m.world.Locked(); err != nil {
		return err
	}
	return f.m.teleport(ship, vector(to))
}
