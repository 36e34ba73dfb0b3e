package persist

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/persist/code"
	"github.com/umg/umg/lua/internal/vm"
)

// maxWarnings is how many of one load's losses are told for each mod. One edit can cause thousands.
const maxWarnings = 12

// The kinds of loss, as @migrate is told them.
const (
	lostVariable  = "variable"
	lostFunction  = "function"
	lostCoroutine = "coroutine"
	lostTask      = "task"
)

// A loss is a part of the mods' own state that today's code has no place for.
type loss struct {
	kind, name, cause string
	source            *snapshot.Source
	at                int // its object
	value, entity     vm.Value
	// mended says that it has been made again, so nobody need be told.
	mended bool
}

type notice struct{ mod, text string }

// reports are what a load has to tell. Objects are filled more than once, so nothing is told until the end.
type reports struct {
	losses []lostValue
	lost   []*loss
	// dropped finds a loss by the stand-in or the dead coroutine that is in its place.
	dropped map[any]*loss
	missing map[string]bool
	notices []notice
	noticed map[notice]bool
	spelt   int
}

func (r *reports) notice(mod, text string) {
	if n := (notice{mod, text}); !r.noticed[n] {
		r.noticed[n] = true
		r.notices = append(r.notices, n)
	}
}

func (r *reports) drop(at int, standIn vm.Object, l *loss) {
	if r.dropped[standIn] == nil {
		l.at, l.value, l.entity = at, standIn.Value(), vm.Nil
		r.dropped[standIn] = l
		r.lost = append(r.lost, l)
	}
}

// isDropped says whether v stands in for a function that could not be matched.
func (r *reports) isDropped(v vm.Value) bool {
	return v.Function() != nil && r.dropped[v.Function()] != nil
}

// spell names a place and its mod. A place may be a million steps long, so after many
// it gives only the last step.
func (r *restorer) spell(place int) (mod, name string) {
	const mostSpelt = 1000
	r.spelt++
	if match := r.match(place); r.spelt > mostSpelt && match.Place != nil {
		return match.Mod, "..." + match.Place.Step
	}
	return r.script.Spell(place)
}

// noteUnmatched is for data that today's files do not make in its saved place. What holds
// it in the saved game goes on with the copy.
func (r *restorer) noteUnmatched(at int, copied vm.Value) {
	o := &r.objects[at]
	mod, name := r.spell(o.Place)
	switch {
	case o.Kind == snapshot.ThreadObject, o.Change != nil && (o.Change.Whole || o.Kind == snapshot.CustomObject && !r.wasKept(mod)):
	case o.Kind == snapshot.CellObject && !strings.Contains(r.match(o.Place).Place.Step, ": local "):
		// It is a closure's own, and that is either whole without a match, or told of itself.
		if o.Change != nil {
			r.notice(mod, fmt.Sprintf("the saved game had changed %s, which cannot be matched in today's code", name))
		}
	case o.Change == nil:
		r.notice(mod, fmt.Sprintf("the saved game uses %s, which cannot be matched in today's code; a copy of it as it was keeps its place", name))
	default:
		source := &snapshot.Source{Mod: mod}
		r.lost = append(r.lost, &loss{kind: lostVariable, name: name, source: source, at: at, value: copied, entity: vm.Nil,
			cause: "it cannot be matched in today's code"})
	}
}

// isHandedOver says whether a mod's @migrate hears of a loss. One written for level 1
// expects only components' values, in any save that it could have made.
func (r *restorer) isHandedOver(l *loss) bool {
	return !l.mended && (l.kind != lostVariable || r.keeps(l.source.Mod))
}

// describeLosses returns the entries for @migrate, by mod. Reading one may uncover more.
func (r *restorer) describeLosses() map[string][]vm.Value {
	entries := map[string][]vm.Value{}
	for i := 0; i < len(r.lost) && r.err == nil; i++ {
		l := r.lost[i]
		if !r.isHandedOver(l) || len(r.handlersOfMigrate(l.source.Mod)) == 0 {
			continue
		}
		entry := r.rt.VM.NewTable(0, 5)
		entry.SetString("kind", vm.String(l.kind))
		entry.SetString("name", vm.String(l.name))
		entry.SetString("value", code.Slot{Value: l.value}.Plain())
		entry.SetString("entity", l.entity)
		if l.kind != lostVariable {
			entry.SetString("locals", r.localsOf(l.at).Value())
		}
		entries[l.source.Mod] = append(entries[l.source.Mod], entry.Value())
	}
	if r.err == nil {
		r.resolveViews()
	}
	return entries
}

// localsOf returns a closure's upvalues, or a coroutine's locals with the innermost of each name.
func (r *restorer) localsOf(at int) *vm.Table {
	holders := []*snapshot.Object{&r.objects[at]}
	if r.objects[at].Kind == snapshot.ThreadObject && r.objects[at].Name == threadSuspended {
		holders = r.framesOf(at)
	}
	var slots []code.Slot
	for _, o := range holders {
		for i := 0; i+1 < len(o.Pairs); i += 2 {
			name, _ := o.Pairs[i].(string)
			slots = append(slots, code.Slot{Name: name, Value: r.slotValue(o.Pairs[i+1])})
		}
	}
	r.drain()
	locals := r.rt.VM.NewTable(0, 0)
	for _, slot := range slots {
		if name, isLocal := slot.Local(); isLocal {
			locals.Set(r.text(name), slot.Plain())
		}
	}
	return locals
}

// report tells of all that was lost, or returns the reason not to go on.
func (r *restorer) report() error {
	r.reportMissing()
	told := map[string]int{}
	tell := func(source *snapshot.Source, text string) {
		told[source.Mod]++
		if told[source.Mod] <= maxWarnings {
			r.warnAt(source, "%s", text)
		}
	}
	said := map[notice]bool{}
	for _, l := range r.lost {
		if l.kind == lostFunction {
			r.standIns[l.value.Object()] = snapshot.Object{Kind: snapshot.NamedFunction, Name: l.name}
		}
		text := fmt.Sprintf("%s is dropped from the saved game, as %s", l.name, l.cause)
		if l.kind == lostVariable {
			text = fmt.Sprintf("the saved game's changes to %s are dropped, as %s", l.name, l.cause)
		}
		if r.isHandedOver(l) {
			text += "; a handler of @migrate can make up for it"
		}
		if n := (notice{l.source.Mod, text}); !l.mended && !said[n] {
			said[n] = true
			tell(&snapshot.Source{Mod: l.source.Mod}, text)
		}
	}
	for _, n := range r.notices {
		tell(&snapshot.Source{Mod: n.mod}, n.text)
	}
	for _, mod := range slices.Sorted(maps.Keys(told)) {
		if told[mod] > maxWarnings {
			r.warn(mod, "%d more things in the saved game do not fit today's code", told[mod]-maxWarnings)
		}
	}
	return r.reportLosses()
}

// reportMissing keeps quiet if a mod is absent, as that has been said, and explains it.
func (r *restorer) reportMissing() {
	for _, at := range r.used {
		if o := &r.objects[at]; o.Kind == snapshot.EntityObject && !r.rt.World.Exists(ecs.Entity(o.ID)) {
			r.standIns[r.made[at].Object()] = snapshot.Object{Kind: o.Kind, ID: o.ID} // it is parked
		}
	}
	for _, o := range r.standIns {
		if o.Kind != snapshot.Opaque && o.Kind != snapshot.EntityObject {
			r.missing[describeMissing(&o)] = true
		}
	}
	for _, t := range r.state.World.Tables {
		if t.Type != "" && r.findType(t.Type) == nil {
			r.missing[describeMissing(&snapshot.Object{Kind: snapshot.TypeObject, Name: t.Type})] = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.missing)) {
		if len(r.absent.storages) == 0 {
			r.warn("", "the saved game uses %s, which the mods no longer have; a stand-in that does nothing keeps its place", name)
		}
	}
}

func (r *restorer) warn(mod, format string, args ...any) {
	r.warnAt(&snapshot.Source{Mod: mod}, format, args...)
}

func (r *restorer) warnAt(source *snapshot.Source, format string, args ...any) {
	origin := ecs.Origin{Mod: source.Mod, File: source.File, Line: source.Line}
	r.rt.Log.Warn(&sim.Problem{Origin: origin, Message: fmt.Sprintf(format, args...)})
}
