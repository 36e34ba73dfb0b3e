package persist

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/api"
	"github.com/umg/umg/lua/internal/tables"
)

// addPasts comes last, so that a removed key never brings a table or an entity into the snapshot.
func (e *encoder) addPasts() {
	for i, v := range e.met {
		t, ok := v.(*lua.LTable)
		if !ok || e.objects[i].Kind != snapshot.TableObject {
			continue
		}
		var past snapshot.Past
		for key, place := range tables.Removed(t) {
			if saved := e.removedKey(key); saved != nil {
				past.Keys, past.Places = append(past.Keys, saved), append(past.Places, place)
			}
		}
		if past.Removed, past.Live = e.rt.VM.Compactor().Counts(t); len(past.Keys)+past.Removed+past.Live > 0 {
			e.objects[i].Past = new(past)
		}
	}
}

// removedKey returns nil for one that a loaded game could not come by again.
func (e *encoder) removedKey(key lua.LValue) snapshot.Value {
	if entity, ok := api.As[*api.Entity](key); ok && e.rt.World.Exists(entity.Ref.Entity()) {
		return uint64(entity.Ref.Entity())
	}
	switch key := key.(type) {
	case lua.LString:
		return e.removedText(string(key))
	case lua.LNumber, lua.LBool:
		return e.value(key)
	}
	return e.numbers[key]
}

func (e *encoder) removedText(key string) snapshot.Value {
	saved := e.text(key)
	e.finish() // a long one is an object
	return saved
}

// reserve gives their places to the removed keys that come before a pair, and
// returns those that are left.
func (d *decoder) reserve(t *lua.LTable, past snapshot.Past, pair int) snapshot.Past {
	for ; len(past.Keys) > 0 && len(past.Places) > 0 && past.Places[0] <= pair; past.Keys, past.Places = past.Keys[1:], past.Places[1:] {
		var key lua.LValue
		if id, ok := past.Keys[0].(uint64); ok {
			key = d.entity(ecs.Entity(id))
		} else {
			key = d.value(past.Keys[0])
		}
		if isKey(key) {
			tables.Reserve(t, key)
		}
	}
	return past
}
