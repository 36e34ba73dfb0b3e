package persist

import (
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
)

// addPasts comes last, so that a removed key never brings a table or an entity into the snapshot.
func (e *encoder) addPasts() {
	for i, v := range e.met {
		t := v.Table()
		if t == nil || e.objects[i].Kind != snapshot.TableObject {
			continue
		}
		var past snapshot.Past
		for key, place := range t.Removed() {
			if saved := e.removedKey(key); saved != nil {
				past.Keys = append(past.Keys, saved)
				past.Places = append(past.Places, place)
			}
		}
		past.Removed, past.Live = t.Wear()
		if len(past.Keys)+past.Removed+past.Live > 0 {
			e.objects[i].Past = new(past)
		}
	}
}

// removedKey returns nil for one that a loaded game could not come by again.
func (e *encoder) removedKey(key vm.Value) snapshot.Value {
	if entity, ok := vm.As[*world.Entity](key); ok && e.rt.World.Exists(entity.Ref.Entity()) {
		return uint64(entity.Ref.Entity())
	}
	switch key.Kind() {
	case vm.KindString:
		return e.removedText(key.Text())
	case vm.KindNumber, vm.KindBool:
		return e.value(key)
	}
	return e.numbers[key.Object()]
}

func (e *encoder) removedText(key string) snapshot.Value {
	saved := e.text(key)
	e.finish() // a long one is an object
	return saved
}

// reserve gives their places to the removed keys that come before a pair, and
// returns those that are left.
func (d *decoder) reserve(t *vm.Table, past snapshot.Past, pair int) snapshot.Past {
	for ; len(past.Keys) > 0 && len(past.Places) > 0 && past.Places[0] <= pair; past.Keys, past.Places = past.Keys[1:], past.Places[1:] {
		var key vm.Value
		if id, ok := past.Keys[0].(uint64); ok {
			key = d.entity(ecs.Entity(id))
		} else {
			key = d.value(past.Keys[0])
		}
		if key.IsKey() {
			t.Reserve(key)
		}
	}
	return past
}
