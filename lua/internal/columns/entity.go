package columns

import (
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/columns/lanes"
	"github.com/umg/umg/lua/internal/vm"
)

// indexEntity reads from an entity or one of its records.
func (b *builder) indexEntity(object, key variant) value {
	name, ok := b.name(key)
	switch {
	case !ok:
		return b.exit("reads a component whose name differs from entity to entity")
	case object.kind == kindRecord:
		return b.recordField(object, name)
	case name == "id":
		return numberValue(object.number)
	}
	v := b.component(object, name)
	if b.loop.compiler.host.IsEntityMethod(name) {
		b.trap(b.rows(v, is(kindNil)), "reads the method %s without calling it", name)
	}
	return v
}

// component reads from an entity that is outside the loop, or is the row's own, or is one
// that the row refers to.
func (b *builder) component(entity variant, name string) value {
	b.spend(interpretedField - interpretedOperator)
	if entity.input != nil {
		return b.outerField(entity, name)
	}
	c := b.world.Visible(name)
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
		return b.read(source{origin: fromType, typ: b.table.Type(), component: c})
	}
	return nilValue
}

func (b *builder) outerField(object variant, name string) value {
	return b.read(source{origin: fromIndex, parent: object.input, key: b.loop.literal(vm.String(name))})
}

// foreignComponent reads from entities of whatever archetypes.
func (b *builder) foreignComponent(entity variant, name string, c *ecs.Component) value {
	world := b.world
	switch {
	case c == nil:
		b.assume(func() bool { return world.Visible(name) == nil })
		return nilValue
	case isRecord(c):
		has := b.truthy(b.load(load{question: askHas, component: c}, entity.number, none))
		return b.choose(has, value{{kind: kindRecord, when: all, number: entity.number, record: c}}, nilValue)
	}
	return b.load(load{question: askField, field: c.Field("")}, entity.number, none)
}

func (b *builder) recordField(view variant, name string) value {
	f := visibleField(view.record, name)
	switch {
	case f == nil:
		return b.exit("reads %s.%s, which is not a field", view.record.Name(), name)
	case view.input != nil:
		return b.outerField(view, name)
	case view.number == b.self():
		return b.ownField(f)
	}
	return b.load(load{question: askField, field: f}, view.number, none)
}

// ownField reads a column of the loop's table, as the body has left it so far.
func (b *builder) ownField(f *ecs.Field) value {
	c := b.cell(f)
	if !c.holdsFloats() {
		b.spend(interpretedText)
		stored := b.under(b.not(c.rows), func() value { return b.loadColumn(c) })
		return b.choose(c.rows, c.value, stored)
	}
	floats := c.value[0].number
	v := numberValue(floats)
	switch c.column.Kind() {
	case ecs.KindBool:
		v = b.boolean(b.not(b.compare(lanes.Equal, floats, b.constant(0))))
	case ecs.KindString:
		v[0].kind = kindText
		b.usesInterned = true
	}
	return b.choose(b.notNaN(floats), v, nilValue)
}

// loadColumn reads a column that holds more than floats. One that starts with a text is
// taken to hold only texts until it is seen not to, which spares the cases for other kinds.
func (b *builder) loadColumn(c *cell) value {
	v := b.load(load{column: c.column}, none, none)
	mixed, field := b.loop.mixed, c.field
	if mixed[field] || c.column.Get(0).Kind() != ecs.KindString {
		return v
	}
	others := b.rows(v, isNot(kindText))
	b.trap(others, "")
	b.rebuildAt(others, func() bool {
		mixed[field] = true
		return true
	})
	return value{{kind: kindText, when: all, number: b.numberOf(v, kindText)}}
}

// load adds a read that goes row by row, and may give several kinds of value.
func (b *builder) load(what load, x, y ref) value {
	loaded := b.addActive(node{op: opLoad, load: what, a: x, b: y})
	rowsOf := func(k kind) ref { return b.add(node{op: opKinds, a: loaded, bits: 1 << k}) }
	if what.question != askColumn {
		b.spend(interpretedField)
		b.trap(rowsOf(kindUnknown), "reads through a metamethod, from an entity that is gone, or what the loop has just changed")
	}
	var v value
	for k := range kindUnknown {
		if !what.canGive(k) {
			continue
		}
		each := variant{kind: k, when: rowsOf(k)}
		if k == kindNumber || k.hasID() {
			each.number = loaded
		}
		v = append(v, each)
	}
	return v
}

func isRecord(c *ecs.Component) bool { return c.Spec() != nil && c.Spec().Kind == ecs.KindRecord }

// visibleField returns a field of a record, or nil if mods cannot see one of that name.
func visibleField(record *ecs.Component, name string) *ecs.Field {
	if f := record.Field(name); f != nil && !f.Spec().Hidden {
		return f
	}
	return nil
}
