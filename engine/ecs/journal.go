package ecs

// maxJournal is where listing changes stops being cheaper than starting again.
const maxJournal = 4096

// Journal tells a cache, such as a spatial index, what has changed, so that it
// can stay exact without rereading everything. Read it with Take or with
// TakeRows, not both.
type Journal struct {
	covers func(*Table) bool
	fields []*Field

	changed []Rows
	all     bool // changed is incomplete
	flushed bool // rows have come, gone or moved
	written []Entity
}

// Rows is a run of a table's rows, from First up to End.
type Rows struct {
	Table      *Table
	First, End int
}

// Journal starts to note changes to some fields in the tables that covers
// accepts. It asks once about each table.
func (w *World) Journal(covers func(*Table) bool, fields ...*Field) *Journal {
	j := &Journal{all: true}
	j.covers = func(t *Table) (covered bool) {
		w.callFor("", func() { covered = covers(t) })
		return covered
	}
	for _, f := range fields {
		if !w.refuses(w.checkField(f)) {
			j.fields = append(j.fields, f)
		}
	}
	w.journals = append(w.journals, j)
	for _, t := range w.tables[1:] {
		if t.opened {
			j.watch(t)
		}
	}
	return j
}

// TakeRows returns the rows, hidden or not, that have changed since the last
// call: written to, added, revealed, given to another entity or, if they are now
// beyond the table's end, removed. Some may be there twice, and the slice is good
// until the next change. If all is true, any row may have changed.
func (j *Journal) TakeRows() (changed []Rows, all bool) {
	changed, all = j.changed, j.all
	j.changed = j.changed[:0]
	j.all, j.flushed = false, false
	return changed, all
}

// Take returns the visible entities written to since the last call, some perhaps
// twice, in a slice that is good until the next call. If all is true, any value
// may have changed, and rows may have come, gone or moved.
func (j *Journal) Take() (written []Entity, all bool) {
	flushed := j.flushed
	changed, all := j.TakeRows()
	if all || flushed {
		return nil, true
	}
	j.written = j.written[:0]
	for _, rows := range changed {
		switch {
		case rows.First >= rows.Table.visible:
		case rows.End == rows.First+1:
			j.written = append(j.written, rows.Table.entities[rows.First])
		default:
			return nil, true
		}
	}
	return j.written, false
}

func (j *Journal) watch(t *Table) {
	if !j.covers(t) {
		return
	}
	t.journals = append(t.journals, j)
	for _, f := range j.fields {
		if column := t.Column(f); column != nil {
			column.journals = append(column.journals, j)
		}
	}
}

func (j *Journal) note(rows Rows) {
	switch last := len(j.changed) - 1; {
	case j.all || rows.First >= rows.End:
	case last >= 0 && j.changed[last] == rows: // x, then y
	case len(j.changed) == maxJournal:
		j.all = true
	default:
		j.changed = append(j.changed, rows)
	}
}

type journals []*Journal

func (js journals) note(t *Table, first, end int) {
	for _, j := range js {
		j.note(Rows{t, first, end})
	}
}

// noteFlush lists what compact is about to change. Every row from the lower of
// the old and new visible lengths is revealed or removed; below that, only the
// holes that have been filled differ.
func (js journals) noteFlush(t *Table) {
	for _, j := range js {
		j.flushed = true
		j.note(Rows{t, min(t.visible, len(t.entities)), t.longest})
		for i := 0; i < len(t.moves) && !j.all; i++ {
			to := int(t.moves[i].to)
			j.note(Rows{t, to, to + 1})
		}
	}
}
