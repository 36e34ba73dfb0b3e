package snapshot

import (
	"bytes"
	"fmt"
	"math"
	"slices"
)

// row is an entity of a state.
type row struct {
	world *World
	table *Table
	index int
}

func (r row) id() uint64 { return r.table.Entities.At(r.index) }

func (r row) String() string { return describeEntity(r.id(), r.table.Type) }

func (w *World) rows() []row {
	var rows []row
	for i := range w.Tables {
		for index := range w.Tables[i].Entities.Len() {
			rows = append(rows, row{w, &w.Tables[i], index})
		}
	}
	return rows
}

func (c *comparison) tables() *Difference {
	a, b := &c.a.World, &c.b.World
	if !slices.EqualFunc(a.Tables, b.Tables, sameRows) {
		return c.entities(a.rows(), b.rows())
	}
	for i := range a.Tables {
		if d := c.columns(row{world: a, table: &a.Tables[i]}, row{world: b, table: &b.Tables[i]}); d != nil {
			return d
		}
	}
	return nil
}

// sameRows says whether two tables have the same entities, with the same columns.
func sameRows(a, b Table) bool {
	return a.Type == b.Type && bytes.Equal(a.Entities, b.Entities) && slices.EqualFunc(a.Entries, b.Entries, func(a, b Entry) bool {
		return a.Component == b.Component && a.form() == b.form() && len(a.Columns) == len(b.Columns)
	})
}

// form words how an entity holds a component, apart from its value.
func (e *Entry) form() string {
	return fmt.Sprintf("storage %d, dormant %t, projection %q", e.Storage, e.Dormant, e.Rule)
}

// columns compares the tables of two rows, for which sameRows holds. It is the quick way.
func (c *comparison) columns(a, b row) *Difference {
	for i := range a.table.Entries {
		entryA, entryB := &a.table.Entries[i], &b.table.Entries[i]
		for field := range entryA.Columns {
			if sameFloats(&entryA.Columns[field], &entryB.Columns[field]) {
				continue
			}
			for index := range a.table.Entities.Len() {
				a.index, b.index = index, index
				if d := c.values(a.cell(entryA, field), b.cell(entryB, field)); d != nil {
					return d.within("%s: component %s%s", a, entryA.Component, a.world.fieldStep(entryA, field))
				}
			}
		}
	}
	return nil
}

func sameFloats(a, b *Column) bool {
	return a.Values == nil && b.Values == nil && bytes.Equal(a.Exact(), b.Exact()) && slices.Equal(a.Names, b.Names)
}

// entities finds why two worlds do not have the same tables.
func (c *comparison) entities(a, b []row) *Difference {
	inB := map[uint64]row{}
	for _, r := range b {
		inB[r.id()] = r
	}
	for _, r := range a {
		other, ok := inB[r.id()]
		if !ok {
			return &Difference{r.String(), presence(true), presence(false)}
		}
		if d := c.entity(r, other); d != nil {
			return d.within("%s", r)
		}
		delete(inB, r.id())
	}
	for _, r := range b {
		if _, extra := inB[r.id()]; extra {
			return &Difference{r.String(), presence(false), presence(true)}
		}
	}
	for i := range a {
		if a[i].id() != b[i].id() {
			return &Difference{fmt.Sprintf("place %d in the order of groups", i+1), a[i].String(), b[i].String()}
		}
	}
	return nil
}

func (c *comparison) entity(a, b row) *Difference {
	if d := unequal("", a.String(), b.String()); d != nil {
		return d
	}
	return byName(a.table.Entries, b.table.Entries, func(e Entry) string { return e.Component }, func(name string, entryA, entryB Entry) *Difference {
		where := ": component " + name
		if len(entryA.Columns) != len(entryB.Columns) || entryA.Component != entryB.Component {
			return &Difference{where, a.describeComponent(c.a, &entryA), b.describeComponent(c.b, &entryB)}
		}
		for field := range entryA.Columns {
			if d := c.values(a.cell(&entryA, field), b.cell(&entryB, field)); d != nil {
				return d.within("%s%s", where, a.world.fieldStep(&entryA, field))
			}
		}
		return unequal(where, entryA.form(), entryB.form())
	})
}

// gone compares the deleted entities that have been paired, which may lead to more.
func (c *comparison) gone() *Difference {
	a, b := &c.a.World, &c.b.World
	for i := 0; i < len(c.deleted); i++ {
		inA, inB := row{world: a, table: &a.Gone[c.deleted[i][0]]}, row{world: b, table: &b.Gone[c.deleted[i][1]]}
		if d := c.entity(inA, inB); d != nil {
			return d.within("deleted %s", inA)
		}
	}
	return nil
}

func (r row) describeComponent(s *State, e *Entry) string {
	switch len(e.Columns) {
	case 0:
		return "nil"
	case 1:
		return s.describe(r.cell(e, 0))
	}
	return "a record"
}

// cell returns what the entity has in one of an entry's columns.
func (r row) cell(e *Entry, field int) Value {
	column := &e.Columns[field]
	if len(column.Values) > 0 {
		return column.Values[min(r.index, len(column.Values)-1)]
	}
	floats := column.Exact()
	x := floats.Float(min(r.index, floats.Len()-1))
	switch kind := r.world.field(e, field).Kind; {
	case math.IsNaN(x):
		return nil
	case len(column.Names) > 0:
		return column.Names[int(x)]
	case kind == "boolean" || e.Storage == KeptBools:
		return x != 0
	case kind == "entity":
		return uint64(x)
	}
	return x
}

// field returns how one of an entry's columns was declared, if it was.
func (w *World) field(e *Entry, column int) Declaration {
	if e.Declared == 0 {
		return Declaration{}
	}
	whole := w.Declared[e.Declared-1]
	if len(whole.Fields) > 0 {
		return whole.Fields[column]
	}
	whole.Name = ""
	return whole
}

// fieldStep spells the way from a component to one of its columns.
func (w *World) fieldStep(e *Entry, column int) string {
	if name := w.field(e, column).Name; name != "" {
		return "." + name
	}
	return ""
}
