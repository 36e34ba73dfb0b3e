package persist

import (
	"fmt"
	"math"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/vm"
)

// decoder makes a value for every object and then fills them, so that cycles
// need no care and depth needs no stack. It trusts nothing that it reads.
type decoder struct {
	*Keeper
	objects []snapshot.Object
	made    []vm.Value
	// entity returns the value for an id, or nil.
	entity func(ecs.Entity) vm.Value
	err    error // the first
}

func (d *decoder) fail(err error) vm.Value {
	if d.err == nil {
		d.err = err
	}
	return vm.Nil
}

// makeAll leaves to special the objects that this game has no value for.
func (d *decoder) makeAll(special func(*snapshot.Object) vm.Value) {
	d.made = slices.Repeat([]vm.Value{vm.Nil}, len(d.objects))
	for i := 0; i < len(d.objects) && d.err == nil; i++ {
		v, ok := d.make(&d.objects[i])
		if !ok {
			v = special(&d.objects[i])
		}
		d.made[i] = v
	}
}

func (d *decoder) make(o *snapshot.Object) (_ vm.Value, ok bool) {
	switch o.Kind {
	case snapshot.TableObject:
		return d.rt.VM.NewTable(0, 0).Value(), true
	case snapshot.StringObject:
		return d.text(o.Name), true
	case snapshot.NamedTable, snapshot.NamedFunction:
		if named := d.names.byName[o.Name]; named != nil {
			return named.Value(), true
		}
	case snapshot.EntityObject:
		return d.entity(ecs.Entity(o.ID)), true
	case snapshot.GroupObject:
		group, err := d.rt.GroupNamed(d.values(o.Items)...)
		if err != nil {
			return d.fail(err), true
		}
		return d.rt.GroupValue(group), true
	case snapshot.TypeObject:
		if t := d.findType(o.Name); t != nil {
			return d.rt.TypeOf(t).Value(), true
		}
	case snapshot.CustomObject:
		if blank := d.blanks[o.Name]; blank != nil {
			return d.rt.NewObject(blank()), true
		}
	}
	return vm.Nil, false
}

// text interns a string, so that compiled code finds a loaded table's fields by their pointers.
func (d *decoder) text(s string) vm.Value {
	if len(s) > vm.MaxString {
		return d.fail(snapshot.Damaged("a string of %d bytes", len(s)))
	}
	return d.rt.VM.Intern(s)
}

func (d *decoder) findType(name string) *ecs.Type {
	if t, err := d.rt.World.FindType(name); err == nil && t.Name() == name {
		return t
	}
	return nil
}

func (d *decoder) value(saved snapshot.Value) vm.Value {
	switch saved := saved.(type) {
	case nil:
		return vm.Nil
	case bool:
		return vm.Bool(saved)
	case float64:
		return vm.Number(saved)
	case string:
		return d.text(saved)
	}
	if at, ok := snapshot.Index(saved, len(d.made)); ok {
		return d.made[at]
	}
	return d.fail(snapshot.Damaged("a reference that leads nowhere"))
}

func (d *decoder) values(saved []snapshot.Value) []vm.Value {
	values := make([]vm.Value, len(saved))
	for i, v := range saved {
		values[i] = d.value(v)
	}
	return values
}

// fillAll gives each object its saved contents, in place of any that it has.
func (d *decoder) fillAll() {
	for i := 0; i < len(d.objects) && d.err == nil; i++ {
		o := &d.objects[i]
		if t := d.made[i].Table(); t != nil && o.Kind == snapshot.TableObject {
			d.fillTable(t, o)
		} else if custom, ok := vm.As[Custom](d.made[i]); ok && o.Kind == snapshot.CustomObject && !custom.Restore(o.Items) {
			d.fail(snapshot.Damaged("%s", custom.Class().Noun))
		}
	}
	// A table is weak only if its metatable has been filled by the time that it is set.
	for i := 0; i < len(d.objects) && d.err == nil; i++ {
		if t := d.made[i].Table(); t != nil && d.objects[i].Kind == snapshot.TableObject {
			d.rt.VM.SetMetatable(t, d.value(d.objects[i].Metatable).Table())
		}
	}
}

func (d *decoder) fillTable(t *vm.Table, o *snapshot.Object) {
	t.Clear()
	t.SetItems(0, d.values(o.Items))
	var past snapshot.Past
	if o.Past != nil {
		past = *o.Past
	}
	for i := 0; i+1 < len(o.Pairs); i += 2 {
		past = d.reserve(t, past, i/2)
		if key := d.value(o.Pairs[i]); key.IsKey() {
			t.Set(key, d.value(o.Pairs[i+1]))
		}
	}
	d.reserve(t, past, math.MaxInt)
	t.SetWear(past.Removed, past.Live)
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
