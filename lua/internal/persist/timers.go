package persist

import (
	"cmp"
	"slices"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/events"
	"github.com/umg/umg/lua/internal/vm"
)

// timer is a delayed call, whether it is on the bus or waits for its mod to return.
type timer struct {
	handle    *bus.Timer
	wait      int64
	event     string
	arguments []vm.Value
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

// makeTimers gives each call a topic, unless that or the call's own mod is absent.
func (r *restorer) makeTimers() {
	for i, saved := range r.state.Timers {
		t := &timer{handle: &bus.Timer{ID: uint64(i + 1), Mod: saved.Mod}, wait: min(max(saved.Wait, 1), longestWait), event: saved.Event}
		_, isMod := r.Versions[saved.Mod]
		if topic := r.rt.Bus.Topic(saved.Event); topic != nil && topic.Reducer() == nil && (!isMod || r.Loaded(saved.Mod)) {
			t.handle.Topic = topic
		}
		r.timers = append(r.timers, t)
	}
}

const longestWait = 1 << 60

// timerValue returns the handle of a call by its place from 1, or of none for 0.
func (r *restorer) timerValue(number int) vm.Value {
	if number == 0 {
		return r.rt.NewObject(events.Timer{Timer: &bus.Timer{}})
	}
	return r.rt.NewObject(events.Timer{Timer: r.timers[number-1].handle})
}

// installTimers holds back the calls that have no topic, for when a mod returns.
// With every mod present, their event is gone for good.
func (r *restorer) installTimers() {
	var waiting []*bus.Timer
	r.absentTimers = nil
	for i, t := range r.timers {
		t.arguments = r.values(r.state.Timers[i].Arguments)
		switch {
		case t.handle.Topic != nil:
			args := r.rt.NewArguments(t.arguments)
			t.handle.Due, t.handle.Subject, t.handle.Payload = r.state.Ticks+t.wait, args.Subject(), args
			waiting = append(waiting, t.handle)
		case len(r.absentMods) > 0:
			r.absentTimers = append(r.absentTimers, t)
		default:
			r.warn(t.handle.Mod, "the saved game's delayed calls of %q are dropped, as no mod defines that event any more", t.event)
		}
	}
	r.rt.Bus.RestoreTimers(r.state.Ticks, waiting, uint64(len(r.timers)))
}
