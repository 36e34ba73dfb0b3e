package entities

import (
	"math"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
)

// Capture copies a world that has just been flushed. The result shares nothing
// with the world, so it can be encoded while the game goes on.
func (k *Keeper) Capture(script Encoder) snapshot.World {
	c := capturer{Keeper: k, script: script, declared: map[any]int{}}
	c.saved.Free = packIDs(k.world.FreeIDs())
	tables := k.world.Tables()
	for i, t := range tables {
		c.saved.Tables = append(c.saved.Tables, c.table(t))
		if i == 0 || tables[i-1].Type() != t.Type() {
			c.starts(t.Type())
		}
	}
	c.addParked()
	for ref, ok := script.NextGone(); ok; ref, ok = script.NextGone() {
		c.saved.Gone = append(c.saved.Gone, c.remains(ref))
	}
	return c.saved
}

type capturer struct {
	*Keeper
	script   Encoder
	saved    snapshot.World
	declared map[any]int // by *ecs.Component, or by the number that a parked entry has
}

// declare returns the number of a component's declaration.
func (c *capturer) declare(component *ecs.Component) int {
	if c.declared[component] == 0 {
		declaration := declarationOf(component.Spec())
		declaration.Mod = component.Origin().Mod
		c.add(component, declaration)
	}
	return c.declared[component]
}

func (c *capturer) add(key any, declaration snapshot.Declaration) {
	c.saved.Declared = append(c.saved.Declared, declaration)
	c.declared[key] = len(c.saved.Declared)
}

func (c *capturer) table(t *ecs.Table) snapshot.Table {
	saved := snapshot.Table{Type: typeName(t.Type()), Entities: packIDs(t.AllEntities())}
	for _, e := range c.world.Entries(t) {
		entry := c.entry(e)
		for _, f := range c.world.Fields(e.Component) {
			if column := t.Column(f); column != nil {
				entry.Columns = append(entry.Columns, c.column(column, len(t.AllEntities())))
			}
		}
		saved.Entries = append(saved.Entries, entry)
	}
	return saved
}

// remains keeps every value boxed, as a deleted entity has no columns.
func (c *capturer) remains(ref *ecs.Ref) snapshot.Table {
	saved := snapshot.Table{Type: typeName(ref.Type()), Entities: packIDs([]ecs.Entity{ref.Entity()})}
	for _, e := range c.world.Entries(c.world.ArchetypeOf(ref)) {
		if !ref.Owns(e.Component) {
			continue
		}
		entry := c.entry(ecs.Entry{Component: e.Component, Kept: ecs.KindAny, Dormant: e.Dormant})
		for _, f := range c.world.Fields(e.Component) {
			entry.Columns = append(entry.Columns, snapshot.Column{Values: []snapshot.Value{c.value(ref.Field(f))}})
		}
		saved.Entries = append(saved.Entries, entry)
	}
	return saved
}

func (c *capturer) entry(e ecs.Entry) snapshot.Entry {
	saved := snapshot.Entry{Component: e.Component.Name(), Storage: savedStorage(e), Dormant: e.Dormant}
	if saved.Storage == savedDeclared {
		saved.Declared = c.declare(e.Component)
	}
	if e.Projection != nil {
		saved.Rule = e.Projection.Key
		if isPlain(e.Projection) {
			saved.Granted = c.value(e.Projection.Value)
		}
	}
	return saved
}

func (c *capturer) starts(t *ecs.Type) {
	for _, a := range c.world.Starts(t) {
		c.saved.Starts = append(c.saved.Starts, snapshot.Start{Type: t.Name(), Declared: c.declare(a.Component), Value: c.value(a.Value)})
	}
}

// column gives one value for a column whose rows agree, however it is kept.
func (c *capturer) column(column *ecs.Column, rows int) snapshot.Column {
	if _, constant := column.Constant(); constant {
		rows = 1
	}
	if column.Kind() == ecs.KindAny {
		return snapshot.Column{Values: c.values(column, rows)}
	}
	floats := column.View().Slice(0, rows, make([]float64, 1))
	switch column.Kind() {
	case ecs.KindEntity:
		return snapshot.Column{Floats: packed(c.withoutTheGone(floats))}
	case ecs.KindString:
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
		if math.IsNaN(id) || !c.mayReturn(ecs.Entity(id)) {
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
				known[number] = float64(len(saved.Names))
				saved.Names = append(saved.Names, c.world.Interned(number))
			}
			places[row] = known[number]
		}
	}
	saved.Floats = packed(places)
	return saved
}

func (c *capturer) values(column *ecs.Column, rows int) []snapshot.Value {
	first, agreeing := column.Get(0), 1
	for agreeing < rows && identical(column.Get(agreeing), first) {
		agreeing++
	}
	if agreeing == rows && !hasItems(first) { // each row has a list of its own
		rows = 1
	}
	values := make([]snapshot.Value, rows)
	for row := range values {
		values[row] = c.value(column.Get(row))
	}
	return values
}

func (c *capturer) value(v ecs.Value) snapshot.Value {
	switch v.Kind() {
	case ecs.KindBool:
		return v.Truthy()
	case ecs.KindNumber:
		return v.Float()
	case ecs.KindString:
		if len(v.Text()) > snapshot.ShortString {
			return c.script.Encode(v.Text())
		}
		return v.Text()
	case ecs.KindEntity:
		return uint64(v.Entity())
	case ecs.KindList, ecs.KindRecord:
		items := make([]any, len(v.Items()))
		for i, item := range v.Items() {
			items[i] = c.value(item)
		}
		return items
	case ecs.KindAny:
		return c.script.Encode(v.Object())
	}
	return nil
}
