package ecs

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/umg/umg/internal/basics/crash"
)

// Prototype spawns many like entities without allocating or checking each one.
type Prototype struct {
	world        *World
	typ          *Type
	given        []Assignment
	declarations int

	table   *Table
	columns []template // one for each of the table's
	// failure says why there is no table.
	failure error
}

// template is what new rows get in one column.
type template struct {
	// set is the field, once SetFloat has changed float.
	set    *Field
	float  float64
	boxed  Value
	copied bool // each row needs its own
}

// Prototype prepares what [World.Spawn] would make from the same arguments.
func (w *World) Prototype(t *Type, values ...Assignment) (*Prototype, error) {
	p := &Prototype{world: w, typ: t, given: slices.Clone(values)}
	p.failure = w.checkValues(t, values)
	if p.failure == nil {
		p.failure = p.compile()
	}
	return p, p.failure
}

func (p *Prototype) compile() error {
	var d draft
	if err := d.compose(p.world, p.typ, p.given); err != nil {
		return err
	}
	if !d.table.opened {
		d.table.open()
	}
	p.table, p.declarations = d.table, p.world.declarations
	before := p.columns
	p.columns = make([]template, len(d.table.columns))
	for _, a := range d.values {
		fields := []Value{a.Value}
		if a.Component.isRecord() {
			fields = a.Value.Items()
		}
		first := d.table.entry(a.Component).column
		for i, v := range fields {
			column := template{float: v.Float(), boxed: v, copied: a.Component.spec != nil && v.kind >= KindList}
			if v.kind == KindString && d.table.columns[first+i].storage == storeName {
				column.float = p.world.Intern(v.Text())
			}
			p.columns[first+i] = column
		}
	}
	for _, column := range before {
		if column.set != nil {
			p.setFloat(column.set, column.float)
		}
	}
	return nil
}

// currentTable returns the table that new entities start in. A later declaration or
// projection rule can change it.
func (p *Prototype) currentTable() (*Table, error) {
	if p.table == nil {
		return nil, p.failure
	}
	if p.declarations != p.world.declarations {
		if err := p.compile(); err != nil {
			return nil, err
		}
	}
	return p.table, nil
}

// SetFloat changes, unchecked, what the next entities get for f. Unlike
// writing it in Spawn's fill, this keeps the column constant while all agree.
// It does nothing if they lack the component.
func (p *Prototype) SetFloat(f *Field, x float64) {
	if p.world.refuses(p.world.checkField(f)) {
		return
	}
	if _, err := p.currentTable(); err == nil {
		p.setFloat(f, x)
	}
}

func (p *Prototype) setFloat(f *Field, x float64) {
	if e := p.table.entry(f.component); e != nil && e.storage != storeNothing {
		column := &p.columns[e.column+f.index]
		column.set, column.float = f, x
	}
}

// Spawn makes count entities in adjacent rows from first. If fill is not nil it
// may write their columns, and must do nothing else; value functions and inits
// run after it. The result is good until the next flush.
func (p *Prototype) Spawn(count int, fill func(t *Table, first int)) ([]Entity, error) {
	w := p.world
	t, err := p.currentTable()
	if err := cmp.Or(w.locked, err); err != nil || count <= 0 {
		return nil, err
	}
	first, err := w.addRows(t, count)
	if err != nil {
		return nil, err
	}
	p.stamp(first, count)
	made := t.entities[first : first+count]
	if fill != nil {
		if err := crash.Guard(func() { w.hold(func() { fill(t, first) }) }); err != nil {
			return made, fmt.Errorf("new entities could not be filled in: %w", err)
		}
	}
	if init := w.script.WantsInit(p.typ); init || t.planned().grant != nil {
		for _, e := range made {
			if err := w.finishProjecting(e, t); err != nil {
				return made, err
			}
			if init {
				w.init(e)
			}
		}
	}
	return made, nil
}

func (p *Prototype) stamp(first, count int) {
	for i := range p.columns {
		column, value := &p.table.columns[i], &p.columns[i]
		switch {
		case column.storage != storeBoxed:
			column.Fill(first, count, value.float)
		case !value.copied:
			column.set(first, count, value.boxed)
		default:
			for row := first; row < first+count; row++ {
				column.set(row, 1, p.world.copyOf(value.boxed))
			}
		}
	}
}
