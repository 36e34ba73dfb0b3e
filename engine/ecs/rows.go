package ecs

// move fills the hole left by a removed row with what was then the last row.
type move struct{ to, from uint32 }

// open gives the table its columns and enrols it in groups.
func (t *Table) open() {
	t.opened = true
	t.world.effort += len(t.world.groups) * effortPerMatch
	for _, e := range t.entries {
		for i := range e.width() {
			kept := e.storage
			if kept == storeDeclared {
				kept = storageOf(e.component.fields[i].spec)
			}
			t.columns = append(t.columns, Column{table: t, storage: kept})
		}
	}
	for _, g := range t.world.groups {
		g.enrol(t)
	}
	for _, j := range t.world.journals {
		j.watch(t)
	}
}

// grow adds rows whose entities and values the caller must set.
func (t *Table) grow(count int) (first int) {
	if !t.opened {
		t.open()
	}
	first = len(t.entities)
	t.entities = lengthened(t.entities, first+count, 8)
	for _, column := range t.spread {
		column.resize(first + count)
	}
	t.longest = first + count
	t.journals.note(t, first, first+count)
	return first
}

// load returns a row's value for one of the table's entries.
func (t *Table) load(e *entry, row int) Value {
	switch {
	case e.storage == storeNothing:
		return Value{}
	case !e.component.isRecord():
		return t.columns[e.column].Get(row)
	}
	fields := make([]Value, e.width())
	for i := range fields {
		fields[i] = t.columns[e.column+i].Get(row)
	}
	return Record(fields...)
}

// store writes a conformed value to a row.
func (t *Table) store(e *entry, row int, v Value) {
	switch {
	case e.storage == storeNothing:
	case e.component.isRecord():
		for i, field := range v.Items() {
			t.columns[e.column+i].set(row, 1, field)
		}
	default:
		t.columns[e.column].set(row, 1, v)
	}
}

// copyEntry copies one component between rows that keep it the same way.
func copyEntry(to *Table, e *entry, toRow int, from *Table, fromRow int) {
	source := from.entry(e.component).column
	for i := range e.width() {
		in, out := &from.columns[source+i], &to.columns[e.column+i]
		if in.storage == storeBoxed {
			out.set(toRow, 1, in.Get(fromRow))
		} else {
			out.Fill(toRow, 1, in.Float(fromRow))
		}
	}
}

// vacate takes a row out of the entity list. The columns follow in compact,
// one column at a time, which is kinder to the cache than one row at a time.
func (t *Table) vacate(row uint32) {
	last := uint32(len(t.entities) - 1)
	if row != last {
		moved := t.entities[last]
		t.entities[row] = moved
		s := &t.world.slots[moved.Slot()]
		s.row = row
		if s.ref != 0 {
			t.world.refs[s.ref].table = unplaced
		}
		t.moves = append(t.moves, move{row, last})
	}
	t.entities = t.entities[:last]
}

// compact finishes what vacate began, and reveals the hidden rows.
func (t *Table) compact() {
	for _, column := range t.spread {
		if column.storage == storeBoxed {
			applyMoves(column.boxed, t.moves)
		} else {
			applyMoves(column.floats, t.moves)
		}
		column.resize(len(t.entities))
	}
	t.journals.noteFlush(t)
	t.moves = t.moves[:0]
	t.visible, t.longest = len(t.entities), len(t.entities)
	t.dying = 0
	if t.visible == 0 { // the next rows may agree again
		t.spread = t.spread[:0]
		for i := range t.columns {
			t.columns[i].spread = false
			t.columns[i].boxedConstant = Value{}
		}
	}
}

func applyMoves[T any](values []T, moves []move) {
	for _, m := range moves {
		values[m.to] = values[m.from]
	}
}
