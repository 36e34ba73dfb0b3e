package ecs

import (
	"fmt"
	"slices"
	"strings"
)

// Table is an archetype: the entities of one type that hold the same
// components, kept the same way, for the same reasons.
type Table struct {
	world *World
	id    uint16
	// key names the archetype whatever the history, so that sorting by it gives
	// the same order in a loaded game as in the one that was saved.
	key     string
	typ     *Type
	entries []entry // by name
	index   []uint8 // by component id: 1 + position in entries

	// Storage is opened with the first row; most tables are only passed through.
	opened   bool
	entities []Entity
	columns  []Column
	spread   []*Column
	visible  int // rows from here on were spawned since the last flush
	longest  int // the most rows that it has had since the last flush
	changed  int // rows that have values waiting beside them
	dying    int // rows in the destruction queue
	journals journals
	moves    []move
	touched  bool

	edges   map[entry]*Table
	matches []match // by group id
	plan    plan

	shortcuts []Shortcut // by the number of a name
}

// entry is one component in an archetype.
type entry struct {
	component *Component
	storage   storage
	// dormant marks a component that has only ever been false: it can be read,
	// but joins no group and projects nothing.
	dormant bool
	rule    *Projection // nil if set by hand
	column  int         // of its first field
}

// Len returns how many rows are visible, which is to say in groups.
func (t *Table) Len() int { return t.visible }

// Entities returns the entity in each visible row.
func (t *Table) Entities() []Entity { return t.entities[:t.visible] }

// AllEntities returns the entity in every row, the hidden ones too.
func (t *Table) AllEntities() []Entity { return t.entities }

// Living returns how many rows, hidden or not, are not queued for deletion.
func (t *Table) Living() int { return len(t.entities) - t.dying }

// Type returns the entities' type, or nil.
func (t *Table) Type() *Type { return t.typ.public() }

// Has says whether the entities count as having c, their own or shared.
func (t *Table) Has(c *Component) bool {
	if e := t.entry(c); e != nil {
		return !e.dormant
	}
	return t.typ.shared[c].Truthy()
}

// Column returns where a field is kept, or nil if the entities lack it or
// share it through their type.
func (t *Table) Column(f *Field) *Column {
	if e := t.entry(f.component); e != nil && e.storage != storeNothing {
		return &t.columns[e.column+f.index]
	}
	return nil
}

// Settled says whether the columns are the whole truth about an entity. They
// are not once it has gained a component, or had one set to nil or to another
// kind of value, since the last flush. The zero Entity asks about every row.
func (t *Table) Settled(e Entity) bool {
	return t.changed == 0 || e != 0 && t.world.place(e).change == nil
}

func (t *Table) entry(c *Component) *entry {
	if c.id < len(t.index) && t.index[c.id] != 0 {
		return &t.entries[t.index[c.id]-1]
	}
	return nil
}

// with returns the archetype that has e in place of any entry for its component.
func (t *Table) with(e entry) (*Table, error) {
	if next := t.edges[e]; next != nil {
		return next, nil
	}
	entries := append(t.entriesWithout(e.component), e)
	if len(entries) > maxComponentsPerEntity {
		return nil, fmt.Errorf("more than %d components on one entity; keep changing keys in a table inside one component", maxComponentsPerEntity)
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.component.name, b.component.name) })
	return t.link(e, entries)
}

// without returns the archetype that lacks c.
func (t *Table) without(c *Component) (*Table, error) {
	removal := entry{component: c, column: -1}
	if next := t.edges[removal]; next != nil {
		return next, nil
	}
	return t.link(removal, t.entriesWithout(c))
}

func (t *Table) entriesWithout(c *Component) []entry {
	return slices.DeleteFunc(slices.Clone(t.entries), func(e entry) bool { return e.component == c })
}

func (t *Table) link(edge entry, entries []entry) (*Table, error) {
	next, err := t.world.table(t.typ, entries)
	if err == nil {
		if t.edges == nil {
			t.edges = map[entry]*Table{}
		}
		t.edges[edge] = next
	}
	return next, err
}

// table returns the one table for a type and entries sorted by name.
func (w *World) table(typ *Type, entries []entry) (*Table, error) {
	key := tableKey(typ, entries)
	w.effort += len(entries) * effortPerEntry
	if t := w.tablesByKey[key]; t != nil {
		return t, nil
	}
	if err := w.quotas.tables.take(w.payer()); err != nil {
		return nil, err
	}
	t := &Table{world: w, id: uint16(len(w.tables)), key: key, typ: typ, entries: entries}
	columns := 0
	for i := range entries {
		e := &entries[i]
		t.index = lengthened(t.index, max(len(t.index), e.component.id+1), 0)
		t.index[e.component.id] = uint8(i + 1)
		e.column = columns
		columns += e.width()
	}
	w.tables = append(w.tables, t)
	w.tablesByKey[key] = t
	return t, nil
}

func tableKey(typ *Type, entries []entry) string {
	var key strings.Builder
	fmt.Fprintf(&key, "%q", typ.name)
	for _, e := range entries {
		fmt.Fprintf(&key, " %q%d%t", e.component.name, e.storage, e.dormant)
		if e.rule != nil {
			key.WriteString(e.rule.Key)
		}
	}
	return key.String()
}

// width returns how many columns the entry takes.
func (e *entry) width() int {
	switch e.storage {
	case storeNothing:
		return 0
	case storeDeclared:
		return len(e.component.fields)
	}
	return 1
}
