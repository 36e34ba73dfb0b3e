package events

import (
	"math"
	"reflect"
	"slices"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

const never = 1 << 53

// TicksIn rounds seconds up to whole ticks. The slack keeps an error of
// rounding, as in 0.1 + 0.2, from costing one more.
func TicksIn(seconds float64) float64 {
	const slack = 1e-6
	return math.Ceil(float64(seconds*native.TickRate) - slack)
}

// Timer is the Go side of what umg.after returns.
type Timer struct{ *bus.Timer }

// Class implements [bind.Object].
func (Timer) Class() *bind.Class { return timerClass }

var timerClass = &bind.Class{
	Name: "umg.Timer", Noun: "a timer", Doc: "A delayed call.",
	Methods: []bind.Func{{Name: "cancel", Writes: true, Doc: "Drops the call. It is harmless once the call has run.", Go: func(c bind.Call) int {
		bind.Self[Timer](c).Cancel()
		return 0
	}}},
}

var timeLibrary = bind.Library{
	Title: "Time",
	Funcs: []bind.Func{
		{Name: "umg.getWorldTime", Returns: "number", Go: func(c bind.Call) int { return c.Return(vm.Number(c.Now())) },
			Doc: "Simulated seconds since the game began."},
		{Name: "umg.setPaused", Params: "paused: boolean", Writes: true, Go: func(c bind.Call) int {
			c.Paused = c.Arg(1).Truthy()
			return 0
		}, Doc: "Stops or restarts world time, `@tick` and delayed calls, from the next tick on. Input, `@update` and drawing go on, so menus work."},
		{Name: "umg.isPaused", Returns: "boolean", Go: func(c bind.Call) int { return c.Return(vm.Bool(c.Paused)) },
			Doc: "What `umg.setPaused` last set."},
	},
}

func after(c bind.Call) int {
	seconds, t := c.Number(1), c.Event(2)
	if seconds < 0 {
		c.Fail("seconds must be 0 or more, not %s", bind.Describe(c.Arg(1)))
	}
	c.Bill(bind.KeepCost + len(c.Args))
	args := c.NewArguments(slices.Clone(c.From(3)))
	c.Check(c.CheckCall(t, args.Values))
	ticks := min(TicksIn(seconds), never)
	timer, err := c.Mod.Bus.After(int64(ticks), t, args.Subject(), args)
	c.Check(err)
	return c.Return(c.NewObject(Timer{timer}))
}

// stale says whether a delayed call names an entity that has been deleted.
func stale(store ecs.Store, payload any) bool {
	if args, ok := payload.(*bind.Arguments); ok {
		return slices.ContainsFunc(args.Values, func(v vm.Value) bool {
			return v.Entity() != nil && store.Deleted(v.Entity().Entity())
		})
	}
	for _, field := range reflect.ValueOf(payload).Elem().Fields() {
		if field.Type() == reflect.TypeFor[ecs.Entity]() && !field.IsZero() && store.Deleted(ecs.Entity(field.Uint())) {
			return true
		}
	}
	return false
}
