package persist

import (
	"fmt"
	"slices"

	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/persist/baseline"
	"github.com/umg/umg/lua/internal/vm"
)

// A table that the mods' files made is saved with all its contents, and a list of the keys
// that play changed. A load takes those keys from the save and the others from today's
// files. The other saved values serve only if the table can no longer be found.

func (s *saver) savedTable(t *vm.Table, n *baseline.Node) snapshot.Object {
	if n == nil || s.isCopied(n) {
		saved := s.table(t)
		saved.Home = s.absent.homes[t]
		return saved
	}
	role := s.roles[n]
	changed := role == resident || role != lasting && s.baseline.Changed(n)
	switch {
	case role == engineOwned, role == globals && (n.KeptBy == "" || !changed):
		return s.named(n)
	case role == globals:
		return s.changedGlobals(t, n)
	case s.isDefinition(n):
		t, changed = s.copyOf(&n.Was), false
	case role == plain:
		s.inCode = true
	}
	saved := s.table(t)
	saved.Place, saved.Name = s.placeOf(n), s.alias(n)
	if changed {
		saved.Change = s.tableChange(t, n)
		saved.Change.Whole = role == resident
	}
	return saved
}

func (k *Keeper) copyOf(image *baseline.Image) *vm.Table {
	t := k.rt.VM.NewTable(0, 0)
	image.WriteTo(t)
	k.rt.VM.SetMetatable(t, image.Metatable.Table())
	return t
}

// changedKeys returns the fields that were removed, then those that were set.
func (k *Keeper) changedKeys(t *vm.Table, was *baseline.Image) (keys []vm.Value) {
	before := k.rt.VM.NewTable(0, 0)
	was.WriteTo(before)
	for key, value := range before.Fields() {
		if !value.IsNil() && t.Get(key).IsNil() {
			keys = append(keys, key)
		}
	}
	for key, value := range t.Fields() {
		if !value.IsNil() && !baseline.Same(value, before.Get(key)) {
			keys = append(keys, key)
		}
	}
	return keys
}

func (s *saver) tableChange(t *vm.Table, n *baseline.Node) *snapshot.Change {
	change := &snapshot.Change{Keys: s.values(s.changedKeys(t, &n.Was)), Metatable: t.Metatable() != n.Was.Metatable.Table()}
	if !baseline.SameAll(t.Items(), n.Was.Items) {
		change.List = true
		change.Length, change.Sum = len(n.Was.Items), s.baseline.ListSum(n.Was.Items)
	}
	return change
}

// changedGlobals leaves out the rest, which are mostly the engine's libraries.
func (s *saver) changedGlobals(t *vm.Table, n *baseline.Node) snapshot.Object {
	saved := snapshot.Object{Place: s.placeOf(n), Change: s.tableChange(t, n), Items: s.values(t.Items())}
	saved.Change.Partial = true
	for _, key := range s.changedKeys(t, &n.Was) {
		if value := t.Get(key); !value.IsNil() {
			saved.Pairs = append(saved.Pairs, s.value(key), s.value(value))
		}
	}
	if saved.Change.Metatable {
		saved.Metatable = s.value(baseline.MetatableOf(t))
	}
	return saved
}

// merge fills a table of today's files with what play did to it. With the same files, the
// result is the saved table exactly, down to the order of pairs.
func (r *restorer) merge(o *snapshot.Object, n *baseline.Node) {
	change := o.Change
	files := r.rt.VM.NewTable(0, 0)
	n.Was.WriteTo(files)
	// settled has the keys that the files have no more to say about.
	settled := r.rt.VM.NewTable(0, 0)
	for _, saved := range change.Keys {
		if key := r.removedKey(saved); key.IsKey() {
			settled.Set(key, vm.True)
		}
	}
	merged := baseline.Image{Items: r.mergeItems(o, n), Metatable: n.Was.Metatable}
	if change.Partial {
		merged.Pairs = slices.Clone(n.Was.Pairs)
		for i := 0; i+1 < len(merged.Pairs); i += 2 {
			if !settled.Get(merged.Pairs[i]).IsNil() {
				merged.Pairs[i+1] = vm.Nil
			}
		}
	}
	r.eachField(o, func(key vm.Value, saved snapshot.Value) {
		value := files.Get(key)
		if !settled.Get(key).IsNil() || change.Whole && saved != nil {
			value = r.value(saved)
		} else if saved == nil && isIndexIn(key, n.Was.Items) {
			value = vm.Nil // the list took it over, and has the last word
		}
		merged.Pairs = append(merged.Pairs, key, value)
		settled.Set(key, vm.True)
	})
	for key, value := range files.Fields() {
		isNew := !value.IsNil() && settled.Get(key).IsNil() && !isIndexIn(key, merged.Items)
		if isNew && !change.Partial && (key.IsString() || !change.Whole) {
			merged.Pairs = append(merged.Pairs, key, value)
		}
	}
	if o.Past != nil {
		merged.Removed, merged.Live = o.Past.Removed, o.Past.Live
	}
	if change.Metatable {
		merged.Metatable = r.value(o.Metatable)
	}
	r.write(n.Value.Table(), &merged)
}

func isIndexIn(key vm.Value, items []vm.Value) bool {
	at := bind.Position(key)
	return at >= 0 && at < len(items)
}

// mergeItems takes a list as a whole from one side, since a position is no identity. The
// one exception is safe: the files have only added to the end, and play has kept the length.
func (r *restorer) mergeItems(o *snapshot.Object, n *baseline.Node) []vm.Value {
	change, files := o.Change, n.Was.Items
	if !change.List && !change.Whole {
		return files
	}
	items := r.values(o.Items)
	sameStart := change.Length >= 0 && change.Length <= len(files) && r.baseline.ListSum(files[:change.Length]) == change.Sum
	switch {
	case change.Whole, sameStart && change.Length == len(files):
	case sameStart && change.Length == len(items):
		return append(items, files[change.Length:]...)
	default:
		mod, name := r.spell(o.Place)
		r.notice(mod, fmt.Sprintf("the list %s was changed both in the saved game and in the mod's files; it stays as it was saved", name))
	}
	return items
}
