package ecs

import (
	"fmt"

	"github.com/umg/umg/internal/basics/crash"
)

// change holds what differs between an entity and its row until the flush
// moves it. For an entity that is gone, it holds everything.
type change struct {
	// shape is the archetype that the entity is headed for. It only gains
	// components until the flush.
	shape    *Table
	values   []Assignment // those that the row has no fitting columns for, and nils
	removing []*Component
}

// losing says whether the flush has a component to take away.
func (c *change) losing() bool { return len(c.removing) > 0 || c.shape.planned().revoke != nil }

// value returns what is kept beside the row for a component, or nil.
func (c *change) value(component *Component) *Value {
	if c == nil {
		return nil
	}
	return find(c.values, component)
}

func find(values []Assignment, c *Component) *Value {
	for i := range values {
		if values[i].Component == c {
			return &values[i].Value
		}
	}
	return nil
}

// place is where an entity's values are. The zero place reads nil throughout.
type place struct {
	table  *Table // nil for an entity that is gone
	row    int
	change *change
}

func (w *World) place(e Entity) place {
	s := w.slot(e)
	if s == nil {
		return place{}
	}
	p := place{table: w.tables[s.table], row: int(s.row)}
	if p.table.changed > 0 && s.ref != 0 {
		p.change = w.refs[s.ref].change
	}
	return p
}

// shape returns the archetype that handler filters see.
func (p place) shape() *Table {
	if p.change != nil {
		return p.change.shape
	}
	return p.table
}

// column returns the column that holds f for this entity, or nil.
func (p place) column(f *Field) *Column {
	if p.table == nil || p.change.value(f.component) != nil {
		return nil
	}
	return p.table.Column(f)
}

// owns says whether the entity has a value of its own for c.
func (p place) owns(c *Component) bool {
	if v := p.change.value(c); v != nil {
		return v.kind != KindNil
	}
	if p.table == nil {
		return false
	}
	e := p.table.entry(c)
	return e != nil && e.storage != storeNothing
}

func (p place) shared(c *Component) Value {
	if shape := p.shape(); shape != nil && len(shape.typ.shared) > 0 {
		return shape.typ.shared[c]
	}
	return Value{}
}

func (p place) has(c *Component) bool {
	if c.isRecord() {
		return p.owns(c)
	}
	return p.field(c.fields[0]).kind != KindNil
}

func (p place) get(c *Component) Value {
	if !c.isRecord() {
		return p.field(c.fields[0])
	}
	if !p.owns(c) {
		return Value{}
	}
	fields := make([]Value, len(c.fields))
	for i, f := range c.fields {
		fields[i] = p.field(f)
	}
	return Record(fields...)
}

func (p place) field(f *Field) Value {
	if column := p.column(f); column != nil {
		return column.Get(p.row)
	}
	c := f.component
	beside := p.change.value(c)
	if beside == nil || beside.kind == KindNil {
		return p.shared(c)
	}
	v := *beside
	if c.isRecord() {
		v = v.Items()[f.index]
	}
	if v.kind == KindEntity && !c.world.Exists(v.Entity()) {
		return Value{}
	}
	return v
}

// setField checks v and changes one field in place.
func (p place) setField(f *Field, v Value) error {
	c := f.component
	switch {
	case !p.owns(c):
		return fmt.Errorf("the entity has no %s any more; assign the whole component first", c.name)
	case !c.isRecord() && storageFor(c, v) != p.shape().entry(c).storage:
		return fmt.Errorf("%s cannot become %s in place; assign the whole component", c.name, c.world.describe(v))
	case f.spec == nil:
		p.storeField(f, v)
		return nil
	}
	v, bad := c.world.conform(f.spec, v)
	if bad != nil {
		if c.isRecord() {
			bad = bad.in("." + f.spec.Name)
		}
		return bad.in(c.name)
	}
	// A record's Check is spared the writes that systems and loops make all the time.
	if !c.isRecord() || c.spec.Check == nil || f.spec.Written == nil && (v.kind == KindNumber || v.kind == KindBool) {
		p.storeField(f, v)
		return nil
	}
	record := p.get(c)
	record.Items()[f.index] = v
	if f.spec.Written != nil {
		if err := crash.Guard(func() { f.spec.Written(record) }); err != nil {
			return fmt.Errorf("%s.%s could not be written: %w", c.name, f.spec.Name, err)
		}
	}
	if err := c.spec.check(record); err != nil {
		return &violation{c.name, err}
	}
	for i, field := range record.Items() {
		p.storeField(c.fields[i], field)
	}
	return nil
}

// storeField writes a conformed value to a component that the entity owns.
func (p place) storeField(f *Field, v Value) {
	if column := p.column(f); column != nil {
		column.set(p.row, 1, v)
	} else if beside := p.change.value(f.component); f.component.isRecord() {
		beside.Items()[f.index] = v
	} else {
		*beside = v
	}
}
