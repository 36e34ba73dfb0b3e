package ships

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/game/sim"
)

// failer is what testing and rapid have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// rig is a world with the module switched on and no Lua.
type rig struct {
	*module
	t      failer
	sim    *sim.Sim
	errors strings.Builder
	// events has "hit NAME", "lost NAME" and "died", in order.
	events []string
}

func quietRig(t failer) *rig {
	r := &rig{module: new(module), t: t}
	r.sim = sim.New(1, sim.DefaultMaxEntities, &r.errors)
	native.Must(r.sim.Install(combat.Module))
	native.Must(r.sim.Install(native.Module{Name: "ships", Install: r.install}))
	return r
}

func newRig(t failer) *rig {
	r := quietRig(t)
	on(r.partHit, func(hit PartHit) { r.events = append(r.events, "hit "+hit.Part) })
	on(r.partDestroyed, func(e PartDestroyed) { r.events = append(r.events, "lost "+e.Loss.Part) })
	on(r.died, func(combat.Died) { r.events = append(r.events, "died") })
	return r
}

func on[T any](event *bus.Event[T], handle func(T)) { native.Must(event.On(bus.Options{}, handle)) }

func (r *rig) run(ticks int) {
	r.t.Helper()
	for range ticks {
		r.sim.Flush()
		r.sim.Ticks++
		r.sim.Events.Tick.Call(sim.Delta{Dt: sim.Step})
	}
	if r.errors.Len() > 0 {
		r.t.Fatalf("%s", r.errors.String())
	}
}

func (r *rig) expect(events ...string) {
	r.t.Helper()
	if !slices.Equal(r.events, events) {
		r.t.Fatalf("events = %q, want %q", r.events, events)
	}
	r.events = nil
}

func (r *rig) expectAt(what string, got, want vec3) {
	r.t.Helper()
	if !(got.Sub(want).Length() < 1e-9) {
		r.t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func part(name string, centre, half vec3, maxHp float64, critical bool) ecs.Value {
	return ecs.Record(slices.Concat([]ecs.Value{ecs.String(name)},
		numbers(centre.X, centre.Y, centre.Z, half.X, half.Y, half.Z, maxHp),
		[]ecs.Value{ecs.Bool(critical), ecs.List(ecs.String(strings.ToUpper(name)))})...)
}

func numbers(xs ...float64) (values []ecs.Value) {
	for _, x := range xs {
		values = append(values, ecs.Number(x))
	}
	return values
}

// fighter is 10 wide and 12 long, with its cockpit ahead of its body.
func fighter() []ecs.Value {
	return []ecs.Value{
		part("body", vec3{}, vec3{X: 1, Y: 1, Z: 4}, 100, true),
		part("cockpit", vec3{Z: 6}, vec3{X: 1, Y: 1, Z: 2}, 20, true),
		part("leftWing", vec3{X: -3}, vec3{X: 2, Y: 0.5, Z: 2}, 30, false),
		part("rightWing", vec3{X: 3}, vec3{X: 2, Y: 0.5, Z: 2}, 30, false),
	}
}

var upright = quat{w: 1}

func about(axis vec3, angle float64) quat {
	sin, cos := math.Sincos(angle / 2)
	return quat{axis.Times(sin), cos}
}

func (r *rig) ship(at vec3, q quat, defs ...ecs.Value) ecs.Entity {
	return native.Must(r.world.Spawn(nil,
		ecs.Assignment{Component: r.transform.Component, Value: ecs.Record(numbers(at.X, at.Y, at.Z, q.axis.X, q.axis.Y, q.axis.Z, q.w)...)},
		ecs.Assignment{Component: r.parts.Component, Value: ecs.Record(ecs.List(defs...))}))
}

func (r *rig) enlist(ship ecs.Entity, team string) {
	if err := r.world.FindComponent("team").Set(ship, ecs.String(team)); err != nil {
		r.t.Fatalf("%v", err)
	}
}

// shoot fires a bullet that goes this step every tick.
func (r *rig) shoot(from, step vec3, damage float64) ecs.Entity {
	return native.Must(r.fire(bulletOptions{From: vector(from), Direction: vector(step), Speed: new(step.Length() * native.TickRate), Damage: &damage}))
}

// state words a Parts record as "body:100 cockpit:x".
func state(record ecs.Value) string {
	var words []string
	list := listOf(record)
	for at := range list.defs {
		hp := fmt.Sprint(list.hp[at].Float())
		if !list.attached(at) {
			hp = "x"
		}
		words = append(words, list.def(at).name()+":"+hp)
	}
	return strings.Join(words, " ")
}

func (r *rig) expectState(ship ecs.Entity, want string) {
	r.t.Helper()
	if got := state(r.parts.Get(ship)); got != want {
		r.t.Fatalf("parts = %q, want %q", got, want)
	}
}
