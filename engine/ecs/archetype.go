package ecs

import "slices"

// This file lets the host read how entities are stored, to write them down.
// rebuild.go is the way back.

// Entry is one component of an archetype: how it is kept, and why it is there.
//
// For the host only.
type Entry struct {
	Component *Component
	// Kept is KindNil for a projection that granted nothing. Otherwise a declared
	// component is kept as its spec says, and an undeclared one as KindNumber,
	// KindBool or, boxed, KindAny.
	Kept Kind
	// Dormant marks a component that has only ever been false.
	Dormant bool
	// Projection is nil for a component that was set by hand.
	Projection *Projection
}

func (e *entry) export() Entry {
	kept := e.storage.kind()
	if e.storage == storeDeclared {
		kept = e.component.spec.Kind
	}
	return Entry{Component: e.component, Kept: kept, Dormant: e.dormant, Projection: e.rule}
}

func (e Entry) internal() entry {
	kept := storageFor(e.Component, Value{kind: e.Kept})
	return entry{component: e.Component, storage: kept, dormant: e.Dormant, rule: e.Projection}
}

// Tables returns those that have rows, in the order that groups list them.
func (w Store) Tables() []*Table {
	tables := slices.DeleteFunc(slices.Clone(w.tables[1:]), func(t *Table) bool { return len(t.entities) == 0 })
	slices.SortFunc(tables, byKey)
	return tables
}

// Entries returns a table's components, by name.
func (Store) Entries(t *Table) []Entry {
	entries := make([]Entry, len(t.entries))
	for i := range t.entries {
		entries[i] = t.entries[i].export()
	}
	return entries
}

// Held returns the string or the object that a value holds, and a string's length,
// without reading either.
func (Store) Held(v *Value) (held any, length int) { return v.ref, int(v.num) }

// Archetype returns the table for entities of a type, nil for none, that have these entries.
func (w Store) Archetype(typ *Type, entries []Entry) (t *Table, err error) {
	if typ == nil {
		typ = w.untyped
	}
	t = typ.empty
	for i := 0; i < len(entries) && err == nil; i++ {
		t, err = t.with(entries[i].internal())
	}
	return t, err
}

// ArchetypeOf returns the table that an entity is headed for, or was in when it was deleted.
func (Store) ArchetypeOf(ref *Ref) *Table { return ref.place().shape() }

// Fields returns one for each of a component's columns. Do not change it.
func (Store) Fields(c *Component) []*Field { return c.fields }

// Starts returns the values that each new entity of a type, nil for none, copies. Do not change it.
func (Store) Starts(t *Type) []Assignment {
	if t == nil {
		return nil
	}
	return t.start
}

// Projections returns the rules in force, those that win first. Do not change it.
func (w Store) Projections() []*Projection { return w.rules }

// FreeIDs returns the id that each empty slot gives out next: the retired slots,
// then the others, the first to be reused last.
func (w Store) FreeIDs() []Entity {
	ids := make([]Entity, 0, len(w.freeSlots))
	for at, s := range w.slots {
		if s.generation >= maxGeneration {
			ids = append(ids, entityIn(uint32(at), maxGeneration))
		}
	}
	for _, at := range w.freeSlots {
		ids = append(ids, entityIn(at, w.slots[at].generation))
	}
	return ids
}
