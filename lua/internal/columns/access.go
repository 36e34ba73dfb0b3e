package columns

import (
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/columns/lanes"
	"github.com/umg/umg/lua/internal/vm"
)

// cell is a column of floats, as the body has left it so far.
type cell struct {
	column *ecs.Column
	floats ref
	store  int // 1 + its position in program.stores, once written
}

// index is object[key].
func (b *builder) index(object variant, key value) value {
	if object.kind == kindOther && object.input != nil && len(key) == 1 && key[0].input != nil {
		return b.read(source{how: fromIndex, parent: object.input, key: key[0].input})
	}
	name, ok := b.name(key)
	switch {
	case object.kind == kindOther:
		return b.refuse("reads inside a table or list that each entity has for itself; declare the component as a record of numbers")
	case !ok || object.kind != kindEntity && object.kind != kindRecord:
		return b.refuse("reads a field of a value that is nil, or has no fields, for some entities")
	case object.kind == kindRecord:
		return b.recordField(object, name)
	case name == "id":
		return numberValue(object.number)
	}
	v := b.component(object, name)
	if b.loop.compiler.host.IsEntityMethod(name) {
		b.trap(b.rows(v, func(each variant) bool { return each.kind == kindNil }), "reads the method %s without calling it", name)
	}
	return v
}

// name returns a string that is the same for every row, and makes the program depend on it.
func (b *builder) name(v value) (string, bool) {
	if len(v) != 1 || v[0].kind != kindText || v[0].input == nil {
		return "", false
	}
	in, text := v[0].input, v[0].input.text
	if in.how != fromValue {
		b.assume(func() bool { return in.text == text })
	}
	return text, true
}

func (b *builder) assume(holds func() bool) { b.assumptions = append(b.assumptions, holds) }

func (b *builder) outerField(object variant, name string) value {
	return b.read(source{how: fromIndex, parent: object.input, key: b.fixed(vm.String(name))})
}

// component reads from an entity that is outside the loop, or is the row's own,
// or is one that the row refers to.
func (b *builder) component(entity variant, name string) value {
	if entity.input != nil {
		return b.outerField(entity, name)
	}
	c := b.world.FindComponent(name)
	if entity.number != b.self() {
		return b.foreignComponent(entity, name, c)
	}
	switch {
	case c == nil || isRecord(c) && !b.table.Has(c):
		return nilValue
	case isRecord(c):
		return value{{kind: kindRecord, when: all, number: entity.number, record: c}}
	case b.table.Column(c.Field("")) != nil:
		return b.ownField(c.Field(""))
	case c.Spec() == nil:
		return b.read(source{how: fromType, typ: b.table.Type(), shared: c})
	}
	return nilValue
}

// foreignComponent reads from whatever archetypes, so later declarations matter to it.
func (b *builder) foreignComponent(entity variant, name string, c *ecs.Component) value {
	world := b.world
	switch {
	case c == nil:
		b.assume(func() bool { return world.FindComponent(name) == nil })
		return nilValue
	case c.Spec() == nil:
		b.assume(func() bool { return c.Spec() == nil })
	case isRecord(c):
		has := b.truthy(b.load(load{question: askHas, component: c}, entity.number, b.active))
		return b.choose(has, value{{kind: kindRecord, when: all, number: entity.number, record: c}}, nilValue)
	}
	return b.load(load{question: askField, field: c.Field("")}, entity.number, b.active)
}

func (b *builder) recordField(view variant, name string) value {
	f := visibleField(view.record, name)
	switch {
	case f == nil:
		return b.refuse("reads %s.%s, which is not a field", view.record.Name(), name)
	case view.input != nil:
		return b.outerField(view, name)
	case view.number == b.self():
		return b.ownField(f)
	}
	return b.load(load{question: askField, field: f}, view.number, b.active)
}

func (b *builder) ownField(f *ecs.Field) value {
	column := b.table.Column(f)
	if kind := column.Kind(); kind == ecs.KindAny || kind == ecs.KindEntity {
		return b.load(load{column: column}, none, all)
	}
	c := b.cell(f)
	v := numberValue(c.floats)
	switch column.Kind() {
	case ecs.KindBool:
		v = b.boolean(b.not(b.compare(lanes.Equal, c.floats, b.constant(0))))
	case ecs.KindString:
		v[0].kind = kindText
	}
	return b.choose(b.notNaN(c.floats), v, nilValue)
}

func (b *builder) cell(f *ecs.Field) *cell {
	if b.columns[f] == nil {
		column := b.table.Column(f)
		b.columns[f] = &cell{column: column, floats: b.add(node{op: opColumn, column: column})}
	}
	return b.columns[f]
}

// load adds a read that may give any kind of value.
func (b *builder) load(what load, entities, rows ref) value {
	loaded := b.add(node{op: opLoad, load: what, a: entities, mask: rows})
	var v value
	for k := range loadedKinds {
		each := variant{kind: k, when: b.add(node{op: opKind, a: loaded, bits: uint64(k)})}
		if k >= kindNumber && k <= kindEntity {
			each.number = loaded
		}
		if what.canGive(k) {
			v = append(v, each)
		}
	}
	if what.question != askColumn {
		b.trap(loaded+1+ref(kindUnknown), "reads another entity that is gone, or that the loop has just changed")
	}
	return v
}

// write is object[key] = v. It gives no value.
func (b *builder) write(object variant, key, v value) value {
	name, ok := b.name(key)
	if !ok || object.number != b.self() {
		return b.refuse("writes to something other than the loop's entity or its declared records")
	}
	var f *ecs.Field
	if object.kind == kindRecord {
		f, name = visibleField(object.record, name), object.record.Name()+"."+name
	} else if c := b.world.FindComponent(name); c != nil && object.kind == kindEntity {
		f = c.Field("")
	}
	switch {
	case f == nil || b.table.Column(f) == nil:
		return b.refuse("gives %s to entities that have none of their own; give it to them when they spawn", name)
	case b.world.Dormant(b.table, f):
		b.trap(b.rows(v, func(each variant) bool { return each.kind != kindFalse }),
			"sets %s for the first time, which can change groups; keep the flag in a record", name)
		b.changes = b.or(b.changes, b.active)
	case !b.world.Plain(b.table, f):
		return b.refuse("writes %s, which takes part in a projection or has a check of its own", name)
	default:
		b.writeCell(f, name, v)
	}
	return nil
}

func (b *builder) writeCell(f *ecs.Field, name string, v value) {
	var floats ref
	switch b.table.Column(f).Kind() {
	case ecs.KindNumber:
		floats = b.number(v)
		b.trap(b.not(b.allowed(f.Spec(), floats)), "works out a value for %s that is out of range, or NaN, or that needs a missing field", name)
	case ecs.KindBool:
		b.trap(b.rows(v, func(each variant) bool { return each.kind != kindTrue && each.kind != kindFalse }), "writes what is not a boolean to %s", name)
		floats = b.pick(b.truthy(v), b.constant(1), b.constant(0))
	default:
		b.refuse("writes %s, which holds neither a number nor a boolean", name)
		return
	}
	c := b.cell(f)
	if c.store == 0 {
		b.stores = append(b.stores, store{field: f, column: c.column})
		c.store = len(b.stores)
	}
	s := &b.stores[c.store-1]
	c.floats = b.pick(b.active, floats, c.floats)
	s.floats, s.rows, b.changes = c.floats, b.or(s.rows, b.active), b.or(b.changes, b.active)
}

// allowed returns where a number may be stored as it is.
func (b *builder) allowed(spec *ecs.Spec, x ref) ref {
	if spec == nil || spec.Range == nil {
		return b.notNaN(x)
	}
	inside := b.within(x, spec.Range.Min, spec.Range.Max)
	if spec.Range.Whole {
		return b.and(inside, b.compare(lanes.Equal, x, b.apply(lanes.Floor, x, none)))
	}
	return inside
}
