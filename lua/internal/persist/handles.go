package persist

import (
	"fmt"
	"maps"
	"slices"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/events"
	"github.com/umg/umg/lua/internal/persist/baseline"
	"github.com/umg/umg/lua/internal/persist/code"
	"github.com/umg/umg/lua/internal/tasks"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
)

// A mod that spawns an entity as it loads, or starts a timer, a task or a handler, does so
// again before a save is put in. Its variables then hold handles on things that are about
// to be replaced. So a save says what became of each, and a load points the handle there.

func (s *saver) addHandles() {
	for _, h := range s.handles {
		saved := snapshot.Handle{Name: h.name}
		if handler, ok := vm.As[*bind.Handle](h.node.Value); !ok {
			saved.Value = s.value(h.node.Value)
		} else if handler.Dismissed {
			saved.Cancelled = true
			s.keepWorkOf(handler.Callback)
		} else if !h.announced {
			continue
		}
		saved.Place = s.placeOf(h.node)
		s.script.Handles = append(s.script.Handles, saved)
	}
}

// keepWorkOf is for a cancelled handler of level 1. One that sets up locals and cancels itself
// used to run again after each load. Now it does not, so the locals that it uses are kept,
// unless the mod has other means to rebuild them.
func (s *saver) keepWorkOf(callback *bind.Callback) {
	rebuilds := func(h *bus.Handler) bool { return h.Mod() == callback.Origin.Mod }
	if s.keeps(callback.Origin.Mod) || !code.IsCompiled(callback.Fn) || slices.ContainsFunc(s.loadWorld.Handlers(), rebuilds) {
		return
	}
	for _, cell := range callback.Fn.Upvalues {
		for _, v := range []vm.Value{cell.InRegister(), cell.Value} {
			n := s.baseline.Node(v)
			if n != nil && (v.Cell() != nil || v.Table() != nil) && s.baseline.Changed(n) {
				s.forced[n] = true
				s.value(v)
			}
		}
	}
}

// matchHandles pairs the saved handles with today's.
func (r *restorer) matchHandles() {
	today := map[*baseline.Node]*handle{}
	for _, h := range r.handles {
		today[h.node] = h
	}
	r.savedHandles = map[*handle]*snapshot.Handle{}
	unmatched := map[string][]*snapshot.Handle{}
	for i := range r.script.Handles {
		saved := &r.script.Handles[i]
		match := r.match(saved.Place)
		if h := today[match.Node]; h != nil && r.savedHandles[h] == nil && r.isOfKind(saved, h) {
			r.savedHandles[h] = saved
		} else if r.isAbsent(match.Mod) {
			r.absentHandles = append(r.absentHandles, saved)
		} else {
			unmatched[saved.Name] = append(unmatched[saved.Name], saved)
		}
	}
	spare := map[string][]*handle{}
	for _, h := range r.handles {
		if r.savedHandles[h] == nil {
			spare[h.name] = append(spare[h.name], h)
		}
	}
	for _, h := range r.handles {
		if r.savedHandles[h] == nil {
			r.settleSpare(h, spare[h.name], unmatched[h.name])
		}
	}
	r.reportDeadHandles(unmatched)
}

// settleSpare deals with a handle that no saved place leads to. spare and saved are all
// such handles of its name, today and in the save.
func (r *restorer) settleSpare(h *handle, spare []*handle, saved []*snapshot.Handle) {
	task, isTask := vm.As[*tasks.Task](h.node.Value)
	isEntity := h.node.Value.Entity() != nil
	switch {
	case isEntity && len(spare) == 1 && len(saved) == 1 && r.isOfKind(saved[0], h):
		r.savedHandles[h] = saved[0] // the same entity in a variable of another name
	case h.mod == "":
	case len(saved) == 0 && (isTask || r.isNewcomer(h.mod) || r.wasKept(h.mod)):
		r.newHandles = append(r.newHandles, h)
	case isTask:
		task.Cancel()
	}
}

func (r *restorer) isOfKind(saved *snapshot.Handle, h *handle) bool {
	if _, isHandler := vm.As[*bind.Handle](h.node.Value); isHandler {
		return saved.Value == nil
	}
	at, ok := snapshot.Index(saved.Value, len(r.objects))
	if !ok || r.objects[at].Place != 0 {
		return false
	}
	switch o := &r.objects[at]; h.node.Value.Data().(type) {
	case *world.Entity:
		return o.Kind == snapshot.EntityObject || o.Kind == snapshot.GoneObject && o.ID < uint64(len(r.state.World.Gone))
	case *world.Nested:
		return o.Kind == snapshot.NestedView || o.Kind == snapshot.TableObject
	case events.Timer:
		return o.Kind == snapshot.TimerObject
	}
	return r.objects[at].Kind == snapshot.TaskObject && (r.objects[at].Source == nil || r.Loaded(r.objects[at].Source.Mod))
}

// reportDeadHandles tells of a saved handle with no match, if one of today's has none either.
func (r *restorer) reportDeadHandles(unmatched map[string][]*snapshot.Handle) {
	used, spareEntities := map[*snapshot.Handle]bool{}, false
	spareNames := map[string]bool{}
	for _, h := range r.handles {
		used[r.savedHandles[h]] = true
		if r.savedHandles[h] == nil {
			spareNames[h.name] = true
			spareEntities = spareEntities || h.node.Value.Entity() != nil
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unmatched)) {
		for _, saved := range unmatched[name] {
			at, ok := snapshot.Index(saved.Value, len(r.objects))
			mod, place := r.spell(saved.Place)
			if saved.Cancelled && spareNames[name] {
				r.notice(mod, fmt.Sprintf("the saved game had cancelled %s, which cannot be told from others like it in today's code; none is cancelled", place))
			} else if ok && r.objects[at].Kind == snapshot.EntityObject && spareEntities && !used[saved] {
				r.notice(mod, fmt.Sprintf("%s held an entity that the mod spawned as it loaded, and cannot be matched in today's code; "+
					"the entity stays, but a variable that should hold it holds a deleted one", place))
			}
		}
	}
}

// cancelHandlers comes first, so that none of them hears of the load.
func (r *restorer) cancelHandlers() {
	for h, saved := range r.savedHandles {
		if handler, ok := vm.As[*bind.Handle](h.node.Value); ok && saved.Cancelled {
			handler.Cancel()
		}
	}
}

// pointHandles comes before any object is made, so that each is made as its handle.
func (r *restorer) pointHandles() {
	adopted := map[int]bool{}
	for _, h := range r.handles {
		saved := r.savedHandles[h]
		if saved == nil || saved.Value == nil {
			continue
		}
		at, _ := snapshot.Index(saved.Value, len(r.objects))
		o, v := &r.objects[at], h.node.Value
		if adopted[at] {
			continue
		}
		adopted[at] = true
		switch o.Kind {
		case snapshot.EntityObject:
			r.world.Adopt(v.Entity(), o.ID)
			continue
		case snapshot.GoneObject:
			r.world.AdoptGone(v.Entity(), int(o.ID))
			continue
		case snapshot.TimerObject:
			r.holdTimer(v.Userdata(), o.ID)
		}
		r.use(at, v)
	}
}

// mute keeps the callbacks of groups from running, but for those that pass the test. Its
// handle is nil for one that was added during play.
func (r *restorer) mute(hears func(mod string, h *handle) bool) {
	for _, h := range r.handles {
		if h.observes {
			h.node.Value.Data().(*bind.Handle).Callback.Muted = !hears(h.mod, h)
		}
	}
	for _, d := range r.redeclared {
		if d.observes() {
			d.handle.Callback.Muted = !hears(d.origin.Mod, nil)
		}
	}
}

func everyone(string, *handle) bool { return true }

// replayAdded lets the mods whose variables were not saved fill their indexes, and says
// whether any had a callback to run. The caller undoes whatever else they did.
func (r *restorer) replayAdded() bool {
	replays := func(mod string) bool { return !r.isNewcomer(mod) && !r.wasKept(mod) }
	r.mute(func(mod string, h *handle) bool { return h != nil && replays(mod) })
	before := r.journal.lastTurn
	// A native module's variables are never saved, though a mod of the same name may have its own.
	hears := func(o ecs.Origin) bool { return replays(o.Mod) || o.File == "" && !r.isNewcomer(o.Mod) }
	if !r.world.Announce(hears) {
		return false
	}
	r.adoptTimers()
	restored := map[*vm.Proto]bool{}
	for _, d := range r.redeclared {
		if d.handle != nil {
			restored[d.handle.Callback.Fn.Proto] = true
		}
	}
	for _, d := range r.journal.late {
		if d.turn > before && d.handle != nil && (restored[d.handle.Callback.Fn.Proto] || r.isKept(d) && r.wasKept(d.origin.Mod)) {
			d.handle.Cancel() // the save has the first of it
		}
	}
	return true
}

// announceToNewcomers runs the callbacks of onAdded that the saved game did not have.
func (r *restorer) announceToNewcomers() {
	mods := map[string]bool{}
	isNew := map[*handle]bool{}
	for _, h := range r.newHandles {
		isNew[h] = true
		mods[h.mod] = mods[h.mod] || h.announced
	}
	r.mute(func(mod string, h *handle) bool { return isNew[h] || r.isNewcomer(mod) })
	r.world.Announce(func(o ecs.Origin) bool { return mods[o.Mod] && o.File != "" || r.isNewcomer(o.Mod) })
	r.mute(everyone)
}
