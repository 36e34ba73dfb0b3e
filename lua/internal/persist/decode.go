package persist

import (
	"fmt"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/api"
	"github.com/umg/umg/lua/internal/tables"
	"github.com/umg/umg/lua/internal/vm"
)

// decoder makes a value for every object and then fills them, so that cycles
// need no care and depth needs no stack. It trusts nothing that it reads.
type decoder struct {
	*Keeper
	objects []snapshot.Object
	made    []lua.LValue
	// entity returns the value for an id, or nil.
	entity func(ecs.Entity) lua.LValue
	err    error // the first
}

func (d *decoder) fail(err error) lua.LValue {
	if d.err == nil {
		d.err = err
	}
	return lua.LNil
}

// makeAll leaves to special the objects that this game has no value for.
func (d *decoder) makeAll(special func(*snapshot.Object) lua.LValue) {
	d.made = make([]lua.LValue, len(d.objects))
	for i := 0; i < len(d.objects) && d.err == nil; i++ {
		if d.made[i] = d.make(&d.objects[i]); d.made[i] == nil {
			d.made[i] = special(&d.objects[i])
		}
	}
}

func (d *decoder) make(o *snapshot.Object) lua.LValue {
	switch o.Kind {
	case snapshot.TableObject:
		return vm.NewTable(len(o.Items), len(o.Pairs)/2)
	case snapshot.StringObject:
		return lua.LString(o.Name)
	case snapshot.NamedTable, snapshot.NamedFunction:
		return d.names.byName[o.Name]
	case snapshot.EntityObject:
		return d.entity(ecs.Entity(o.ID))
	case snapshot.GroupObject:
		group, err := d.rt.GroupNamed(d.values(o.Items)...)
		if err != nil {
			return d.fail(err)
		}
		return d.rt.GroupValue(group)
	case snapshot.TypeObject:
		if t := d.findType(o.Name); t != nil {
			return d.rt.TypeOf(t).Value()
		}
	case snapshot.CustomObject:
		if blank := d.blanks[o.Name]; blank != nil {
			return d.rt.NewObject(blank())
		}
	}
	return nil
}

func (d *decoder) findType(name string) *ecs.Type {
	if t, err := d.rt.World.FindType(name); err == nil && t.Name() == name {
		return t
	}
	return nil
}

func (d *decoder) value(saved snapshot.Value) lua.LValue {
	switch saved := saved.(type) {
	case nil:
		return lua.LNil
	case bool:
		return lua.LBool(saved)
	case float64:
		return vm.Number(saved)
	case string:
		return lua.LString(saved)
	}
	if at, ok := snapshot.Index(saved, len(d.made)); ok && d.made[at] != nil {
		return d.made[at]
	}
	return d.fail(snapshot.Damaged("a reference that leads nowhere"))
}

func (d *decoder) values(saved []snapshot.Value) []lua.LValue {
	values := make([]lua.LValue, len(saved))
	for i, v := range saved {
		values[i] = d.value(v)
	}
	return values
}

// fillAll gives each object its saved contents, in place of any that it has.
func (d *decoder) fillAll() {
	for i := 0; i < len(d.objects) && d.err == nil; i++ {
		o := &d.objects[i]
		if t, ok := d.made[i].(*lua.LTable); ok && o.Kind == snapshot.TableObject {
			d.fillTable(t, o)
		} else if custom, ok := api.As[Custom](d.made[i]); ok && o.Kind == snapshot.CustomObject && !custom.Restore(o.Items) {
			d.fail(snapshot.Damaged("%s", custom.Class().Noun))
		}
	}
}

func (d *decoder) fillTable(t *lua.LTable, o *snapshot.Object) {
	*t = *tables.List(d.values(o.Items))
	var past snapshot.Past
	if o.Past != nil {
		past = *o.Past
	}
	for i := 0; i+1 < len(o.Pairs); i += 2 {
		past = d.reserve(t, past, i/2)
		if key := d.value(o.Pairs[i]); isKey(key) {
			vm.Set(t, key, d.value(o.Pairs[i+1]))
		}
	}
	d.reserve(t, past, math.MaxInt)
	d.rt.VM.Compactor().SetCounts(t, past.Removed, past.Live)
	if metatable, ok := d.value(o.Metatable).(*lua.LTable); ok {
		t.Metatable = metatable
	}
}

func isKey(v lua.LValue) bool {
	n, isNumber := v.(lua.LNumber)
	return v != lua.LNil && (!isNumber || !math.IsNaN(float64(n)))
}

// describeMissing words an object that today's code has no value for.
func describeMissing(o *snapshot.Object) string {
	switch {
	case o.Kind == snapshot.TypeObject || o.Kind == snapshot.EntityCopy:
		return fmt.Sprintf("the entity type %q", o.Name)
	case slices.Contains([]snapshot.ObjectKind{snapshot.NamedTable, snapshot.NamedFunction, snapshot.Opaque, snapshot.CustomObject}, o.Kind):
		return o.Name
	}
	return "a view of a component"
}
