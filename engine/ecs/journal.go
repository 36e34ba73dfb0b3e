package ecs

// maxJournal is where listing entities stops being cheaper than starting again.
const maxJournal = 4096

// Journal tells a cache, such as a spatial index, which of its entities have
// been written to, so that it can stay exact without rereading them all.
type Journal struct {
	covers  func(*Table) bool
	fields  []*Field
	written []Entity
	all     bool
}

// Journal starts to note writes to some fields in the visible rows of the
// tables that covers accepts. It asks once about each table.
func (w *World) Journal(covers func(*Table) bool, fields ...*Field) *Journal {
	j := &Journal{covers: covers, fields: fields, all: true}
	w.journals = append(w.journals, j)
	for _, t := range w.tables[1:] {
		if t.opened {
			j.watch(t)
		}
	}
	return j
}

// Take returns the entities written to since the last call, some perhaps twice,
// in a slice that is good until the next write. If all is true, any value may
// have changed, and rows may have come, gone or moved.
func (j *Journal) Take() (written []Entity, all bool) {
	written, all = j.written, j.all
	j.written, j.all = j.written[:0], false
	return written, all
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

type journals []*Journal

func (js journals) noteRows(t *Table, first, count int) {
	for _, j := range js {
		switch {
		case j.all || first >= t.visible:
		case count == 1 && len(j.written) < maxJournal:
			j.written = append(j.written, t.entities[first])
		default:
			j.all = true
		}
	}
}

func (js journals) noteAll() {
	for _, j := range js {
		j.all = true
	}
}
