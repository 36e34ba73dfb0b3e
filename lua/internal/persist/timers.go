package persist

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/internal/engine/snapshot"
)

// timer is a delayed call, whether it is on the bus or waits for its mod to return.
type timer struct {
	handle    *bus.Timer
	wait      int64
	event     string
	arguments []lua.LValue
}

// timers leaves out the calls that will be dropped, as they name a deleted entity.
func (e *encoder) timers() []snapshot.Timer {
	var all []*timer
	waiting, _ := e.rt.Bus.Timers()
	for _, t := range waiting {
		if !e.rt.Stale(t.Payload) {
			all = append(all, &timer{t, t.Due - e.rt.Ticks, t.Topic.Name(), e.rt.PayloadValues(t.Topic, t.Payload, nil)})
		}
	}
	all = append(all, e.absentTimers...)
	slices.SortStableFunc(all, func(a, b *timer) int { return cmp.Compare(a.wait, b.wait) })
	saved := make([]snapshot.Timer, len(all))
	for i, t := range all {
		e.timerNumbers[t.handle] = uint64(i + 1)
		saved[i] = snapshot.Timer{Wait: t.wait, Mod: t.handle.Mod, Event: t.event, Arguments: e.values(t.arguments)}
	}
	return saved
}
