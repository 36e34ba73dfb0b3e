package persist

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/events"
	"github.com/umg/umg/lua/internal/tasks"
	"github.com/umg/umg/lua/internal/vm"
)

const longestWait = 1 << 60

// timer is a delayed call, whether it is on the bus or waits for its mod to return.
type timer struct {
	handle    *bus.Timer
	wait      int64
	event     string // "" if it wakes a task
	arguments []vm.Value
	// holders are the values through which mods can cancel it.
	holders []*vm.Userdata
}

// timers leaves out the calls that will be dropped, as they name a deleted entity.
func (e *encoder) timers() []snapshot.Timer {
	var all []*timer
	waiting, _ := e.rt.Bus.Timers()
	for _, t := range waiting {
		if !e.rt.Stale(t.Payload) {
			all = append(all, &timer{handle: t, wait: t.Due - e.rt.Ticks, event: t.Topic.Name(), arguments: e.argumentsOf(t)})
		}
	}
	all = append(all, e.absent.timers...)
	slices.SortStableFunc(all, func(a, b *timer) int {
		return cmp.Or(cmp.Compare(a.wait, b.wait), cmp.Compare(a.handle.ID, b.handle.ID))
	})
	saved := make([]snapshot.Timer, len(all))
	for i, t := range all {
		e.timerNumbers[t.handle] = uint64(i + 1)
		saved[i] = snapshot.Timer{Wait: t.wait, Mod: t.handle.Mod, Event: t.event, Arguments: e.values(t.arguments)}
	}
	return saved
}

// argumentsOf adds, for a save, a value that stops it if Go's struct holds more than they do.
func (e *encoder) argumentsOf(t *bus.Timer) []vm.Value {
	arguments := e.rt.PayloadValues(t.Topic, t.Payload, nil)
	if e.saver == nil {
		return arguments
	}
	if lost := e.rt.Unsaveable(t.Topic, t.Payload); lost != "" {
		arguments = append(arguments, vm.NewUserdata(snapshot.Object{Kind: snapshot.Opaque, Name: lost}))
	}
	return arguments
}

func (r *restorer) makeTimers() {
	for _, saved := range r.state.Timers {
		r.timers = append(r.timers, &timer{handle: &bus.Timer{Mod: saved.Mod}, wait: min(max(saved.Wait, 1), longestWait), event: saved.Event})
	}
}

// holdTimer makes userdata the handle of a call by its place from 1, or of none for 0.
func (r *restorer) holdTimer(holder *vm.Userdata, number uint64) {
	holder.Data = events.Timer{Timer: &bus.Timer{}}
	if number > uint64(len(r.timers)) {
		r.fail(snapshot.Damaged("a timer that is not listed"))
	} else if number > 0 {
		r.timers[number-1].holders = append(r.timers[number-1].holders, holder)
		holder.Data = events.Timer{Timer: r.timers[number-1].handle}
	}
}

// topicOf returns nil if the call's event or its own mod is absent.
func (r *restorer) topicOf(t *timer) *bus.Topic {
	topic := r.rt.Bus.Topic(t.event)
	switch {
	case r.isAbsent(t.handle.Mod):
		return nil
	case t.event == "":
		return r.tasks.Wake
	case topic != nil && topic.Reducer() == nil:
		return topic
	}
	return nil
}

// installTimers holds back the calls that have no topic, for when a mod returns.
// With every mod present, their event is gone for good.
func (r *restorer) installTimers() {
	var waiting []*bus.Timer
	r.absent.timers = nil
	for i, t := range r.timers {
		t.arguments = r.values(r.state.Timers[i].Arguments)
		r.drain()
		t.handle.ID, t.handle.Topic = uint64(i+1), r.topicOf(t)
		switch {
		case slices.ContainsFunc(t.arguments, r.isDropped):
		case t.handle.Topic == r.tasks.Wake && !r.putToSleep(t):
		case t.handle.Topic != nil:
			args := r.rt.NewArguments(t.arguments)
			t.handle.Due = r.state.Ticks + t.wait
			t.handle.Subject, t.handle.Payload = args.Subject(), args
			waiting = append(waiting, t.handle)
		case len(r.absent.storages) > 0:
			r.absent.timers = append(r.absent.timers, t)
		default:
			r.notice(t.handle.Mod, fmt.Sprintf("the saved game's delayed calls of %q are dropped, as no mod defines that event any more", t.event))
		}
	}
	r.installedTimers = uint64(len(r.timers))
	for _, h := range r.newHandles {
		if h.timer != nil {
			r.installedTimers++
			h.timer.ID = r.installedTimers
			h.timer.Due = r.state.Ticks + h.due
			waiting = append(waiting, h.timer)
		}
	}
	r.rt.Bus.RestoreTimers(r.state.Ticks, waiting, r.installedTimers)
}

// putToSleep gives a task the call that wakes it, and says whether there is such a task.
func (r *restorer) putToSleep(t *timer) bool {
	if len(t.arguments) == 0 {
		return false
	}
	task, ok := vm.As[*tasks.Task](t.arguments[0])
	if !ok || task.Thread == nil || task.Thread.Status() == vm.Dead {
		return false
	}
	task.Timer = t.handle
	return true
}

// adoptTimers follows a replay of onAdded. The calls that it has made are about to be undone,
// but a mod's locals now hold their handles, so each becomes the saved call that it repeats.
func (r *restorer) adoptTimers() {
	repeats := map[string][]*bus.Timer{}
	waiting, _ := r.rt.Bus.Timers()
	for _, t := range waiting {
		if args, ok := t.Payload.(*bind.Arguments); ok && t.ID > r.installedTimers && t.Topic != r.tasks.Wake {
			key := timerKey(t.Mod, t.Topic.Name(), args.Values)
			repeats[key] = append(repeats[key], t)
		}
	}
	originals := map[string][]*timer{}
	for i := 0; i < len(r.timers) && len(repeats) > 0; i++ {
		t := r.timers[i]
		key := timerKey(t.handle.Mod, t.event, t.arguments)
		originals[key] = append(originals[key], t)
	}
	for _, key := range slices.Sorted(maps.Keys(originals)) {
		saved, again := originals[key], repeats[key]
		if len(again) == len(saved) {
			for i, t := range saved {
				t.takeHandle(again[i])
			}
		} else if len(again) > 0 {
			r.notice(again[0].Mod, fmt.Sprintf("onAdded has made delayed calls of %q again, and they cannot be matched to the saved ones, "+
				"so cancelling them does nothing; put `api: 2` in the mod's manifest", saved[0].event))
		}
	}
}

func (t *timer) takeHandle(handle *bus.Timer) {
	t.handle = handle
	for _, holder := range t.holders {
		holder.Data = events.Timer{Timer: handle}
	}
}

// timerKey is the same for two calls that differ only in tables and functions.
func timerKey(mod, event string, arguments []vm.Value) string {
	key := fmt.Appendf(nil, "%q%q", mod, event)
	for _, v := range arguments {
		if ref := v.Entity(); ref != nil {
			key = fmt.Appendf(key, "#%d", ref.Entity())
		} else {
			key = fmt.Appendf(key, "%s%.200q", v.Kind(), v.String())
		}
	}
	return string(key)
}
