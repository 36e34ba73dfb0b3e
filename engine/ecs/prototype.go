package ecs

import "slices"

// Prototype spawns many like entities without allocating or checking each one.
type Prototype struct {
	world        *World
	typ          *Type
	given        []Assignment
	declarations int

	table   *Table
	columns []template // one for each of the table's
}

// template is what new rows get in one column.
type template struct {
	float  float64
	boxed  Value
	copied bool // each row needs its own
}

// Prototype prepares what [World.Spawn] would make from the same arguments.
func (w *World) Prototype(t *Type, values ...Assignment) (*Prototype, error) {
	p := &Prototype{world: w, typ: t, given: slices.Clone(values)}
	return p, p.compile()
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
	p.columns = make([]template, len(d.table.columns))
	for _, a := range d.values {
		fields := []Value{a.Value}
		if a.Component.isRecord() {
			fields = a.Value.Items()
		}
		first := d.table.entry(a.Component).column
		for i, v := range fields {
			column := template{v.Float(), v, a.Component.spec != nil && v.kind >= KindList}
			if v.kind == KindString && d.table.columns[first+i].storage == storeName {
				column.float = p.world.Intern(v.Text())
			}
			p.columns[first+i] = column
		}
	}
	return nil
}

// currentTable returns the table that new entities start in. A later declaration or
// projection rule can change it, and forgets what SetFloat set.
func (p *Prototype) currentTable() (*Table, error) {
	if p.declarations != p.world.declarations {
		if err := p.compile(); err != nil {
			return nil, err
		}
	}
	return p.table, nil
}

// SetFloat changes, unchecked, what the next entities get for f. Unlike
// writing it in Spawn's fill, this keeps the column constant while all agree.
func (p *Prototype) SetFloat(f *Field, x float64) {
	if t, err := p.currentTable(); err == nil && t.Column(f) != nil {
		p.columns[t.entry(f.component).column+f.index].float = x
	}
}

// Spawn makes count entities in adjacent rows from first. If fill is not nil it
// may write their columns, and must do nothing else; value functions and inits
// run after it. The result is good until the next flush.
func (p *Prototype) Spawn(count int, fill func(t *Table, first int)) ([]Entity, error) {
	w := p.world
	t, err := p.currentTable()
	if err != nil || count <= 0 {
		return nil, err
	}
	first, err := w.addRows(t, count)
	if err != nil {
		return nil, err
	}
	p.stamp(first, count)
	if fill != nil {
		fill(t, first)
	}
	made := t.entities[first : first+count]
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
