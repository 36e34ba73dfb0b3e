package columns

import (
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/columns/lanes"
)

// cell is a column of the loop's table, and the rows that have written to it. The value of
// a column of floats is those floats, for every row. That of any other is what was written.
type cell struct {
	variable
	field  *ecs.Field
	column *ecs.Column
}

// holdsFloats leaves out entities, whose ids may be of some that are gone.
func (c *cell) holdsFloats() bool {
	return c.column.Kind() != ecs.KindAny && c.column.Kind() != ecs.KindEntity
}

func (b *builder) cell(f *ecs.Field) *cell {
	for _, c := range b.cells {
		if c.field == f {
			return c
		}
	}
	c := &cell{field: f, column: b.table.Column(f)}
	if c.holdsFloats() {
		c.value = numberValue(b.add(node{op: opColumn, column: c.column}))
	}
	b.cells = append(b.cells, c)
	return c
}

// store is object[key] = v, for an entity or a record.
func (b *builder) store(object, key variant, v value) {
	name, named := b.name(key)
	if !named || object.kind != kindEntity && object.kind != kindRecord || object.number != b.self() {
		b.exit("writes to an entity other than its own, or to a list")
		return
	}
	var f *ecs.Field
	if object.kind == kindRecord {
		f = visibleField(object.record, name)
		name = object.record.Name() + "." + name
	} else if c := b.world.Visible(name); c != nil {
		f = c.Field("")
	}
	switch {
	case f == nil || b.table.Column(f) == nil:
		b.exit("gives %s to entities that have none of their own; give it to them when they spawn", name)
	case b.world.Dormant(b.table, f):
		b.addTrap(b.rowsUnlike(v, kindFalse), true, "sets %s for the first time, which can change groups; keep the flag in a record", name)
	case !b.world.Plain(b.table, f):
		b.exit("writes %s, which takes part in a projection or has a check of its own", name)
	default:
		b.storeInCell(b.cell(f), name, v)
	}
	b.mark(&b.changes)
}

// storeInCell traps every value that the column would not simply take.
func (b *builder) storeInCell(c *cell, name string, v value) {
	spec := c.field.Spec()
	var floats ref
	switch kind := c.column.Kind(); {
	case kind == ecs.KindNumber:
		b.addTrap(b.rowsUnlike(v, kindNumber), len(v) == 1, "writes what is not a number to %s", name)
		floats = b.numberOf(v, kindNumber)
		b.trap(b.not(b.allowed(spec, floats)), "works out a value for %s that is out of range, or NaN, or that needs a missing field", name)
	case kind == ecs.KindBool:
		b.trap(b.rows(v, func(each variant) bool { return each.kind != kindTrue && each.kind != kindFalse }), "writes what is not a boolean to %s", name)
		floats = b.pick(b.truthy(v), b.constant(1), b.constant(0))
	case kind == ecs.KindString:
		b.usesInterned = true
		floats = b.numberOf(b.onlyTexts(name, v), kindText)
		b.trap(b.compare(lanes.Less, floats, b.constant(0)), "writes a new or a copied string to %s", name)
	case kind == ecs.KindAny && (spec == nil || spec.Kind == ecs.KindString):
		b.spend(interpretedText)
		written := b.bounded(b.choose(b.active, b.onlyTexts(name, v), c.value))
		b.set(&c.variable, variable{written, b.or(c.rows, b.active)})
		return
	default:
		b.exit("writes %s, which holds neither a number, a boolean nor a string", name)
		return
	}
	floats = b.pick(b.active, floats, c.value[0].number)
	b.set(&c.variable, variable{numberValue(floats), b.or(c.rows, b.active)})
}

// onlyTexts returns the strings in v, and traps the rest.
func (b *builder) onlyTexts(name string, v value) value {
	b.addTrap(b.rowsUnlike(v, kindText), len(v) == 1, "writes a table, an entity or nil to %s", name)
	return filter(v, is(kindText))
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

// finishStores says what is to be committed to each column that was written.
func (b *builder) finishStores() {
	for _, c := range b.cells {
		if c.rows == none {
			continue
		}
		s := store{field: c.field, column: c.column, rows: c.rows}
		if c.holdsFloats() {
			s.numbers = c.value[0].number
		} else {
			s.numbers = b.numberOf(c.value, kindText)
			s.rows = b.andNot(c.rows, b.holdsAlready(c, s.numbers))
		}
		// A column is read in place, so one store could spoil what another is to store.
		if b.nodes[s.numbers].op == opColumn {
			s.numbers = b.kernel(lanes.Copy, s.numbers, none)
		}
		b.stores = append(b.stores, s)
	}
}

// holdsAlready returns rows that write the text that they have, as a state machine mostly does.
func (b *builder) holdsAlready(c *cell, texts ref) ref {
	b.active = c.rows
	stored := b.load(load{column: c.column}, none, none)
	b.active = all
	return b.and(b.rows(stored, is(kindText)), b.compare(lanes.Equal, b.numberOf(stored, kindText), texts))
}
