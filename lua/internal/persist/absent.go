package persist

import (
	"cmp"

	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/persist/baseline"
	"github.com/umg/umg/lua/internal/vm"
)

// absent is what a loaded game holds for mods that are not loaded. It goes into each
// later save as it came, until they return.
type absent struct {
	storages []storage
	timers   []*timer
	// kept are the mods whose variables are among the roots.
	kept []string
	// roots are changed variables, declarations and waiting tasks.
	roots     []vm.Value
	leftovers map[any]*leftover
	fates     []absentHandle
	modules   []absentModule
	// These two are from saves of format 1.
	edits []absentEdit
	homes map[vm.Object]*snapshot.Home
}

// A leftover is a saved object whose code or place is missing. The numbers in a save mean
// nothing in the next, so it holds live values and places in their stead.
type leftover struct {
	// object has nothing that refers to another.
	object      snapshot.Object
	place, code *baseline.Place
	contents    baseline.Image
	keys        []vm.Value
	// usable marks a table, a cell or other data, which the game goes on using.
	usable bool
}

type absentHandle struct {
	snapshot.Handle
	place *baseline.Place
	value vm.Value
}

type absentModule struct {
	snapshot.Module
	result vm.Value
}

func (a *absent) each(visit func(vm.Value)) {
	for _, s := range a.storages {
		visit(s.current)
	}
	for _, v := range a.roots {
		visit(v)
	}
}

// isAbsent says whether a mod was in the saved game and is not loaded.
func (r *restorer) isAbsent(mod string) bool {
	_, saved := r.Versions[mod]
	return saved && !r.Loaded(mod)
}

// freeze has standIn, which does nothing, hold the place of an object.
func (r *restorer) freeze(at int, standIn vm.Value) vm.Value {
	o := &r.objects[at]
	left := &leftover{object: snapshot.Object{Kind: o.Kind, Name: o.Name, ID: o.ID}, place: r.match(o.Place).Place}
	if o.Source != nil {
		left.object.Source, left.code = o.Source, r.match(o.Source.Code).Place
	}
	left.object.Change = o.Change
	r.absent.leftovers[baseline.Identity(standIn)] = left
	return standIn
}

func (r *restorer) isFrozen(v vm.Value) bool {
	left := baseline.Lookup(r.absent.leftovers, v)
	return left != nil && !left.usable && left.object.Kind != snapshot.NamedFunction && left.object.Kind != snapshot.NamedTable
}

// fillLeftover notes what it holds. For a usable one that is only to see later if it has changed.
func (r *restorer) fillLeftover(at int, left *leftover) {
	o, v := &r.objects[at], r.made[at]
	if o.Change != nil {
		left.keys = r.values(o.Change.Keys)
	}
	if left.usable {
		r.afterFilling = append(r.afterFilling, func() { left.contents = r.baseline.Contents(v) })
		return
	}
	left.contents = baseline.Image{Items: decodeAll(o.Items, r.anything), Pairs: decodeAll(o.Pairs, r.anything), Metatable: r.value(o.Metatable)}
}

func (s *saver) leftover(left *leftover, v vm.Value) snapshot.Object {
	s.inCode = true
	saved, contents := left.object, left.contents
	changed := false
	switch {
	case !left.usable:
		saved.Items, saved.Pairs = s.values(contents.Items), s.values(contents.Pairs)
		saved.Metatable = s.value(contents.Metatable)
	case v.Table() != nil:
		saved = s.table(v.Table())
		changed = !contents.Shows(v.Table())
	case v.Cell() != nil:
		saved = s.cell(v.Cell(), nil)
		changed = !baseline.Same(v.Cell().Value, contents.Items[0])
	default:
		saved = s.userdata(v)
		changed = true
	}
	saved.Place = s.places.Number(left.place)
	if saved.Source != nil {
		saved.Source = new(*saved.Source)
		saved.Source.Code = s.places.Number(left.code)
	}
	if left.object.Change != nil || changed {
		saved.Change = new(*cmp.Or(left.object.Change, &snapshot.Change{}))
		saved.Change.Keys = s.values(left.keys)
		saved.Change.Whole = saved.Change.Whole || changed
	}
	return saved
}

// keepAbsent takes over what the save has for them outside its objects.
func (r *restorer) keepAbsent() {
	for _, name := range r.script.Kept {
		if r.isAbsent(name) {
			r.absent.kept = append(r.absent.kept, name)
		}
	}
	for _, saved := range r.absentHandles {
		r.absent.fates = append(r.absent.fates, absentHandle{*saved, r.match(saved.Place).Place, r.value(saved.Value)})
	}
	for _, saved := range r.script.Modules {
		m := r.rt.Mod(saved.Mod)
		if r.isAbsent(saved.Mod) {
			r.absent.modules = append(r.absent.modules, absentModule{saved, r.value(saved.Result)})
		} else if m != nil && !r.required[[2]string{m.Name, saved.Path}] && m.Chunk(saved.Path) != nil {
			m.SetResult(saved.Path, r.value(saved.Result))
		}
	}
}

func (s *saver) addAbsent() {
	s.script.Kept = append(s.script.Kept, s.absent.kept...)
	s.values(s.absent.roots)
	for _, h := range s.absent.fates {
		h.Place, h.Value = s.places.Number(h.place), s.value(h.value)
		s.script.Handles = append(s.script.Handles, h.Handle)
	}
	for _, m := range s.absent.modules {
		m.Result = s.value(m.result)
		s.script.Modules = append(s.script.Modules, m.Module)
	}
}
