package entities

import (
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/state/snapshot"
)

// Capture copies a world that has just been flushed. The result shares nothing
// with the world, so it can be completed and encoded while the game goes on.
func (k *Keeper) Capture(script Encoder) snapshot.World {
	c := capturer{Keeper: k, script: script, rooms: k.takeReserved(), declared: map[any]int{}}
	c.saved.Free = packIDs(k.world.FreeIDs(), nil)
	tables := k.world.Tables()
	c.columns = k.copyColumns(tables, c.rooms)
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
	rooms    map[any]room
	columns  map[*ecs.Column]*columnCopy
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
	saved := snapshot.Table{Type: typeName(t.Type()), Entities: packIDs(t.AllEntities(), c.rooms[t].words)}
	for _, e := range c.world.Entries(t) {
		entry := c.entry(e)
		if fields := c.world.Fields(e.Component); entry.Storage != snapshot.KeptNothing {
			entry.Columns = make([]snapshot.Column, len(fields))
			for i, f := range fields {
				c.columns[t.Column(f)].finish(&entry.Columns[i], &c.saved, c.script)
			}
		}
		saved.Entries = append(saved.Entries, entry)
	}
	return saved
}

// remains keeps every value boxed, as a deleted entity has no columns.
func (c *capturer) remains(ref *ecs.Ref) snapshot.Table {
	saved := snapshot.Table{Type: typeName(ref.Type()), Entities: packIDs([]ecs.Entity{ref.Entity()}, nil)}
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
	if saved.Storage == snapshot.KeptDeclared {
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
