package persist

import (
	"maps"
	"slices"

	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/persist/baseline"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
)

// addPasts comes last, so that a removed key never brings a table or an entity into the snapshot.
func (s *saver) addPasts() {
	for i, v := range s.described {
		t := v.Table()
		if t == nil || s.objects[i].Kind != snapshot.TableObject {
			continue
		}
		var past snapshot.Past
		for key, place := range t.Removed() {
			if saved := s.removedKey(key); saved != nil {
				past.Keys = append(past.Keys, saved)
				past.Places = append(past.Places, place)
			}
		}
		past.Removed, past.Live = t.Wear()
		if len(past.Keys)+past.Removed+past.Live > 0 {
			s.objects[i].Past = new(past)
		}
	}
}

// removedKey returns nil for one that a loaded game could not come by again.
func (s *saver) removedKey(key vm.Value) snapshot.Value {
	if entity, ok := vm.As[*world.Entity](key); ok && s.rt.World.Exists(entity.Ref.Entity()) {
		return uint64(entity.Ref.Entity())
	}
	switch key.Kind() {
	case vm.KindString, vm.KindNumber, vm.KindBool:
		return s.value(key)
	}
	return s.mention(key)
}

// mention refers to an object without saving anything for its sake. It returns nil for
// one that a loaded game could not come by again.
func (s *saver) mention(v vm.Value) snapshot.Value {
	id := baseline.Identity(v)
	if n := s.baseline.Node(v); n != nil && s.numbers[id] == nil {
		s.numbers[id] = s.ready(snapshot.Object{Kind: snapshot.NamedTable, Place: s.placeOf(n)})
	}
	return baseline.Lookup(s.numbers, v)
}

// addSerials keeps what tostring has said of each object, which mods use as keys.
func (s *saver) addSerials() {
	bySerial := map[int]vm.Value{}
	s.script.LastSerial = s.rt.VM.Serials(func(v vm.Value, serial int) { bySerial[serial] = v })
	for _, serial := range slices.Sorted(maps.Keys(bySerial)) {
		if reference := s.mention(bySerial[serial]); reference != nil {
			s.script.Serials = append(s.script.Serials, snapshot.Serial{Number: serial, Object: reference})
		}
	}
}

func (r *restorer) restoreSerials() {
	const most = 1 << 30
	bySerial := map[int]vm.Value{}
	for _, saved := range r.script.Serials {
		at, ok := snapshot.Index(saved.Object, len(r.objects))
		if !ok || saved.Number < 1 || saved.Number > min(r.script.LastSerial, most) {
			continue
		}
		v := r.made[at]
		if n := r.match(r.objects[at].Place).Node; v.IsNil() && n != nil {
			v = n.Value
		}
		if v.Cell() == nil && v.Object() != nil {
			bySerial[saved.Number] = v
		}
	}
	r.rt.VM.RestoreSerials(bySerial, min(r.script.LastSerial, most))
}
