package ecs

import (
	"math"
	"slices"
	"strings"

	"github.com/umg/umg/internal/state/snapshot"
)

// Capture copies a world that has just been flushed.
func (w Store) Capture(script snapshot.Encoder[*Ref]) snapshot.World {
	c := capturer{world: w.world, script: script, declared: map[any]int{}}
	c.saved.Free = w.emptySlots()
	tables := slices.DeleteFunc(slices.Clone(w.tables[1:]), func(t *Table) bool { return len(t.entities) == 0 })
	slices.SortFunc(tables, func(a, b *Table) int { return strings.Compare(a.key, b.key) })
	for i, t := range tables {
		c.saved.Tables = append(c.saved.Tables, c.table(t))
		if i == 0 || tables[i-1].typ != t.typ {
			c.starts(t.typ)
		}
	}
	c.parked()
	for ref, ok := script.NextGone(); ok; ref, ok = script.NextGone() {
		c.saved.Gone = append(c.saved.Gone, c.remains(ref))
	}
	return c.saved
}

// emptySlots lists the retired ones, then the free list.
func (w *World) emptySlots() snapshot.Words {
	ids := snapshot.NewWords(len(w.freeSlots))
	for at, s := range w.slots {
		if s.generation >= maxGeneration {
			ids = ids.Append(maxGeneration<<slotBits | uint64(at))
		}
	}
	for _, at := range w.freeSlots {
		ids = ids.Append(uint64(w.slots[at].generation)<<slotBits | uint64(at))
	}
	return ids
}

type capturer struct {
	world    *World
	script   snapshot.Encoder[*Ref]
	saved    snapshot.World
	declared map[any]int // by *Component, or by the number that a parked entry has
}

// declare returns the number of a component's declaration.
func (c *capturer) declare(component *Component) int {
	if c.declared[component] == 0 {
		declaration := declarationOf(component.spec)
		declaration.Mod = component.origin.Mod
		c.add(component, declaration)
	}
	return c.declared[component]
}

func (c *capturer) add(key any, declaration snapshot.Declaration) {
	c.saved.Declared = append(c.saved.Declared, declaration)
	c.declared[key] = len(c.saved.Declared)
}

func (c *capturer) table(t *Table) snapshot.Table {
	saved := snapshot.Table{Type: t.typ.name, Entities: snapshot.NewWords(len(t.entities))}
	for _, e := range t.entities {
		saved.Entities = saved.Entities.Append(uint64(e))
	}
	for _, e := range t.entries {
		entry := c.entry(e)
		for i := range e.width() {
			entry.Columns = append(entry.Columns, c.column(&t.columns[e.column+i]))
		}
		saved.Entries = append(saved.Entries, entry)
	}
	return saved
}

// remains keeps every value boxed, as a deleted entity has no columns.
func (c *capturer) remains(ref *Ref) snapshot.Table {
	p := ref.place()
	saved := snapshot.Table{Type: p.shape().typ.name, Entities: snapshot.NewWords(1).Append(uint64(ref.entity))}
	for _, e := range p.shape().entries {
		if !p.owns(e.component) {
			continue
		}
		e.rule, e.storage = nil, storeBoxed
		if e.component.spec != nil {
			e.storage = storeDeclared
		}
		entry := c.entry(e)
		for _, f := range e.component.fields {
			entry.Columns = append(entry.Columns, snapshot.Column{Values: []snapshot.Value{c.value(p.field(f))}})
		}
		saved.Entries = append(saved.Entries, entry)
	}
	return saved
}

func (c *capturer) entry(e entry) snapshot.Entry {
	saved := snapshot.Entry{Component: e.component.name, Storage: uint8(e.storage), Dormant: e.dormant}
	if e.storage == storeDeclared {
		saved.Declared = c.declare(e.component)
	}
	if e.rule != nil {
		saved.Rule = e.rule.key
		if e.rule.isPlain() {
			saved.Granted = c.value(e.rule.Value)
		}
	}
	return saved
}

// isPlain says whether the rule always grants one number, string or boolean.
func (r *rule) isPlain() bool { return r.Compute == nil && r.Value.kind <= KindString }

func (c *capturer) starts(t *Type) {
	for _, a := range t.start {
		c.saved.Starts = append(c.saved.Starts, snapshot.Start{Type: t.name, Declared: c.declare(a.Component), Value: c.value(a.Value)})
	}
}

// column gives one value for a column whose rows agree, however it is kept.
func (c *capturer) column(column *Column) snapshot.Column {
	floats, boxed := column.floats, column.boxed
	if !column.spread {
		floats, boxed = []float64{column.constant}, []Value{column.boxedConstant}
	}
	switch column.storage {
	case storeBoxed:
		return snapshot.Column{Values: c.values(boxed)}
	case storeEntity:
		return snapshot.Column{Floats: packed(c.withoutTheGone(floats))}
	case storeName:
		return c.names(floats)
	}
	return snapshot.Column{Floats: packed(floats)}
}

func packed(floats []float64) snapshot.Words {
	first := snapshot.Bits(floats[0])
	if !slices.ContainsFunc(floats, func(x float64) bool { return snapshot.Bits(x) != first }) {
		floats = floats[:1]
	}
	words := snapshot.NewWords(len(floats))
	for _, x := range floats {
		words = words.Append(snapshot.Bits(x))
	}
	return words
}

func (c *capturer) withoutTheGone(ids []float64) []float64 {
	ids = slices.Clone(ids)
	for i, id := range ids {
		if math.IsNaN(id) || !c.world.mayReturn(Entity(id)) {
			ids[i] = math.NaN()
		}
	}
	return ids
}

// names numbers interned strings afresh, in the order that the rows use them.
func (c *capturer) names(interned []float64) snapshot.Column {
	var saved snapshot.Column
	places, known := make([]float64, len(interned)), map[float64]float64{}
	for row, number := range interned {
		switch {
		case math.IsNaN(number):
			places[row] = number
		case row > 0 && number == interned[row-1]:
			places[row] = places[row-1]
		default:
			if _, ok := known[number]; !ok {
				known[number], saved.Names = float64(len(saved.Names)), append(saved.Names, c.world.Interned(number))
			}
			places[row] = known[number]
		}
	}
	saved.Floats = packed(places)
	return saved
}

func (c *capturer) values(boxed []Value) []snapshot.Value {
	if first := boxed[0]; !slices.ContainsFunc(boxed, func(v Value) bool { return !identical(v, first) }) && first.kind != KindList && first.kind != KindRecord {
		boxed = boxed[:1]
	}
	values := make([]snapshot.Value, len(boxed))
	for row, v := range boxed {
		values[row] = c.value(v)
	}
	return values
}

func (c *capturer) value(v Value) snapshot.Value {
	switch v.kind {
	case KindBool:
		return v.Truthy()
	case KindNumber:
		return v.num
	case KindString:
		if len(v.Text()) > snapshot.ShortString {
			return c.script.Encode(v.ref)
		}
		return v.ref
	case KindEntity:
		return uint64(v.Entity())
	case KindList, KindRecord:
		items := make([]any, len(v.Items()))
		for i, item := range v.Items() {
			items[i] = c.value(item)
		}
		return items
	case KindAny:
		return c.script.Encode(v.ref)
	}
	return nil
}
