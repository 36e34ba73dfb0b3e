package combat

import (
	"io"
	"math"
	"math/rand/v2"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/game/sim"
)

// game is combat with no Lua. What mods can see is tested in testdata/range.
type game struct {
	*combat
	sim *sim.Sim
}

// fields is a record, and parts is an entity, written with plain Go values.
type (
	fields map[string]any
	parts  map[string]any
)

func newGame() *game {
	g := &game{sim: sim.New(1, sim.DefaultMaxEntities, io.Discard)}
	native.Must(g.sim.Install(native.Module{Name: "combat", Install: func(host native.Host) error {
		g.combat = install(host)
		return nil
	}}))
	g.define(defaultType, parts{"projectile": fields{}})
	return g
}

func (g *game) define(name string, p parts) {
	if err := native.Must(g.world.NewType(name, ecs.Origin{})).Define(g.assignments(p)...); err != nil {
		panic(err)
	}
}

func (g *game) spawn(p parts) ecs.Entity { return native.Must(g.world.Spawn(nil, g.assignments(p)...)) }

func (g *game) assignments(p parts) (all []ecs.Assignment) {
	for name, v := range p {
		c := native.Must(g.world.Component(name))
		all = append(all, ecs.Assignment{Component: c, Value: valueOf(c.Spec(), v)})
	}
	return all
}

func valueOf(spec *ecs.Spec, v any) ecs.Value {
	switch v := v.(type) {
	case int:
		return ecs.Number(float64(v))
	case float64:
		return ecs.Number(v)
	case bool:
		return ecs.Bool(v)
	case string:
		return ecs.String(v)
	case ecs.Entity:
		return v.Value()
	case fields:
		values := map[string]ecs.Value{}
		for name, field := range v {
			values[name] = valueOf(nil, field)
		}
		return spec.Record(values)
	}
	return ecs.Value{}
}

func (g *game) step(ticks int) {
	for range ticks {
		g.sim.Flush()
		g.sim.Ticks++
		g.sim.Events.Tick.Call(sim.Delta{Dt: sim.Step})
	}
	if errs := g.sim.Log.Errors; len(errs) > 0 {
		panic(errs[0])
	}
}

// swarm returns a field of walls, targets and turrets, whose shots have these parts.
func swarm(turrets int, shot parts) *game {
	g, random := newGame(), rand.New(rand.NewPCG(1, 2))
	g.define("test:shot", shot)
	place := func(p parts) {
		p["x"], p["y"] = random.Float64()*7000, random.Float64()*7000
		g.spawn(p)
	}
	for range 200 {
		place(parts{"solid": true, "hitbox": fields{"w": 64, "h": 16}})
	}
	for i := range 1000 {
		place(parts{"health": 1e9, "hitbox": fields{"w": 24, "h": 24}, "vx": i%2*40 - 20, "vy": 0})
	}
	for i := range turrets {
		place(parts{"weapon": fields{"trigger": true, "fireRateMs": 250, "lastShotTime": float64(-(i % 15)) * 1000 / 60,
			"projectileType": "test:shot", "speed": 300, "count": 50, "spread": 2 * math.Pi}})
	}
	return g
}
