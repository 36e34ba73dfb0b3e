package persist

import (
	"fmt"
	"math"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/persist/baseline"
	"github.com/umg/umg/lua/internal/vm"
)

// decoder makes an empty value for an object when it is first wanted, and fills it from a
// work list, so that cycles need no care and depth needs no stack. What nothing wants is
// never made, and so never missed. It trusts nothing that it reads.
type decoder struct {
	*Keeper
	objects []snapshot.Object
	// made is nil for an object that has no value yet. used lists the others, of which so
	// many have been filled.
	made   []vm.Value
	used   []int
	filled int
	// afterFilling is the work that needs other objects to be full.
	afterFilling []func()

	// entity returns the value for an id, or nil.
	entity func(ecs.Entity) vm.Value
	// special makes what is not plain data, and fillSpecial, if set, fills in place of fill.
	special     func(at int) vm.Value
	fillSpecial func(at int)
	// isLost, if set, says whether an object is one that the mods no longer have.
	isLost func(at int) bool
	err    error // the first
}

func unmade(count int) []vm.Value { return slices.Repeat([]vm.Value{vm.Nil}, count) }

func (d *decoder) fail(err error) vm.Value {
	if d.err == nil {
		d.err = err
	}
	return vm.Nil
}

// object returns the value of an object, which may be a cell and may not be filled yet.
func (d *decoder) object(at int) vm.Value {
	if !d.made[at].IsNil() || d.err != nil {
		return d.made[at]
	}
	v, ok := vm.Nil, false
	if o := &d.objects[at]; o.Place == 0 {
		v, ok = d.make(o)
	}
	if !ok {
		v = d.special(at)
	}
	d.use(at, v)
	return v
}

// use gives an object its value.
func (d *decoder) use(at int, v vm.Value) {
	if !v.IsNil() {
		d.made[at] = v
		d.used = append(d.used, at)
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
		return d.group(o.Items), true
	case snapshot.TypeObject:
		if t := d.findType(o.Name); t != nil {
			return d.rt.TypeOf(t).Value(), true
		}
	case snapshot.CustomObject:
		if blank := d.rt.Blanks[o.Name]; blank != nil {
			return blank(), true
		}
	}
	return vm.Nil, false
}

func (d *decoder) group(saved []snapshot.Value) vm.Value {
	names := make([]vm.Value, len(saved))
	for i, name := range saved {
		names[i] = d.valueOfKind(name, snapshot.StringObject)
	}
	group, err := d.rt.GroupNamed(names...)
	if err != nil {
		return d.fail(err)
	}
	return d.rt.GroupValue(group)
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

// value returns what Lua may be given: never a cell or a frame.
func (d *decoder) value(saved snapshot.Value) vm.Value {
	if at, ok := snapshot.Index(saved, len(d.objects)); ok {
		if kind := d.objects[at].Kind; kind == snapshot.CellObject || kind == snapshot.FrameObject {
			return d.fail(snapshot.Damaged("a part of a function in place of a value"))
		}
	}
	return d.anything(saved)
}

// valueOfKind admits only some kinds of object. It is for making one object from
// another, where any other kind could lead on without end.
func (d *decoder) valueOfKind(saved snapshot.Value, kinds ...snapshot.ObjectKind) vm.Value {
	if at, ok := snapshot.Index(saved, len(d.objects)); ok && !slices.Contains(kinds, d.objects[at].Kind) {
		return d.fail(snapshot.Damaged("an object of kind %d out of place", d.objects[at].Kind))
	}
	return d.anything(saved)
}

func (d *decoder) anything(saved snapshot.Value) vm.Value {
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
	if at, ok := snapshot.Index(saved, len(d.objects)); ok {
		return d.object(at)
	}
	return d.fail(snapshot.Damaged("a reference that leads nowhere"))
}

func (d *decoder) values(saved []snapshot.Value) []vm.Value { return decodeAll(saved, d.value) }

func decodeAll(saved []snapshot.Value, decode func(snapshot.Value) vm.Value) []vm.Value {
	values := make([]vm.Value, len(saved))
	for i, v := range saved {
		values[i] = decode(v)
	}
	return values
}

// fillAll gives each object in use its saved contents, in place of any that it has.
func (d *decoder) fillAll() {
	d.filled = 0
	d.drain()
}

// drain fills the objects that have been made since the last time, and all that they lead to.
func (d *decoder) drain() {
	for ; d.filled < len(d.used) && d.err == nil; d.filled++ {
		if at := d.used[d.filled]; d.fillSpecial != nil {
			d.fillSpecial(at)
		} else {
			d.fill(&d.objects[at], d.made[at])
		}
	}
	for i := 0; i < len(d.afterFilling) && d.err == nil; i++ {
		d.afterFilling[i]()
	}
	d.afterFilling = nil
}

func (d *decoder) fill(o *snapshot.Object, v vm.Value) {
	if t := v.Table(); t != nil && o.Kind == snapshot.TableObject {
		image := d.image(o)
		image.Metatable = d.value(o.Metatable)
		d.write(t, &image)
	} else if custom, ok := vm.As[Custom](v); ok && o.Kind == snapshot.CustomObject && !custom.Restore(o.Items) {
		d.fail(snapshot.Damaged("%s", custom.Class().Noun))
	}
}

func (d *decoder) write(t *vm.Table, image *baseline.Image) {
	image.WriteTo(t)
	meta := image.Metatable.Table()
	if meta != nil || t.Metatable() != nil {
		d.afterFilling = append(d.afterFilling, func() { d.rt.VM.SetMetatable(t, meta) })
	}
}

// image reads a table's items and fields.
func (d *decoder) image(o *snapshot.Object) baseline.Image {
	image := baseline.Image{Items: d.values(o.Items), Pairs: make([]vm.Value, 0, len(o.Pairs))}
	d.eachField(o, func(key vm.Value, value snapshot.Value) { image.Pairs = append(image.Pairs, key, d.value(value)) })
	if o.Past != nil {
		image.Removed, image.Live = o.Past.Removed, o.Past.Live
	}
	return image
}

// eachField visits a table's pairs in order, with each removed key in its place among them.
func (d *decoder) eachField(o *snapshot.Object, visit func(key vm.Value, value snapshot.Value)) {
	var keys []snapshot.Value
	var places []int
	if o.Past != nil {
		keys, places = o.Past.Keys, o.Past.Places
	}
	removedBefore := func(pair int) {
		for ; len(keys) > 0 && len(places) > 0 && places[0] <= pair; keys, places = keys[1:], places[1:] {
			if key := d.removedKey(keys[0]); key.IsKey() {
				visit(key, nil)
			}
		}
	}
	for i := 0; i+1 < len(o.Pairs); i += 2 {
		removedBefore(i / 2)
		if key := d.value(o.Pairs[i]); key.IsKey() {
			visit(key, o.Pairs[i+1])
		}
	}
	removedBefore(math.MaxInt)
}

func (d *decoder) removedKey(saved snapshot.Value) vm.Value {
	if id, ok := saved.(uint64); ok {
		return d.entity(ecs.Entity(id))
	}
	if at, ok := snapshot.Index(saved, len(d.objects)); ok && d.isLost != nil && d.isLost(at) {
		return vm.Nil
	}
	return d.value(saved)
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
