package ecs

import (
	"cmp"
	"slices"
)

// hole is a row that an entity has left for another table.
type hole struct {
	table *Table
	row   uint32
}

// moveRows applies everything pending. It calls no mod, so nothing sees the
// tables half done. Values are read, by relocate and detach, before any row is
// overwritten, and the order of the steps decides the order of groups.
func (w *World) moveRows() {
	p := &w.pending
	for _, ref := range p.changed {
		if !w.Deleted(ref.entity) {
			w.relocate(ref)
		}
	}
	for _, e := range p.destructionQueue {
		if at := w.slots[e.Slot()].ref; at != 0 {
			w.refs[at].detach()
		}
	}
	// From here to compact, the entity lists run ahead of the columns. Closing
	// holes from the end means that no hole is ever filled from another.
	slices.SortFunc(p.holes, func(a, b hole) int { return cmp.Compare(b.row, a.row) })
	for _, h := range p.holes {
		h.table.vacate(h.row)
	}
	for _, e := range p.destructionQueue {
		s := &w.slots[e.Slot()]
		t := w.tables[s.table]
		t.vacate(s.row)
		p.touch(t)
		w.freeSlot(e)
	}
	for _, rows := range p.spawned {
		p.touch(rows.Table)
	}
	for _, t := range p.touched {
		t.compact()
		t.touched = false
	}
	clear(p.changed)
	p.changed = p.changed[:0]
	p.spawned = p.spawned[:0]
	p.destructionQueue = p.destructionQueue[:0]
	p.holes = p.holes[:0]
	p.touched = p.touched[:0]
	w.flushes++
}

// relocate writes a changed entity's values to the table that it is headed for.
func (w *World) relocate(ref *Ref) {
	p, old := &w.pending, ref.place()
	to, row := old.change.shape, old.row
	if to != old.table {
		row = to.grow(1)
		to.entities[row] = ref.entity
		s := &w.slots[ref.entity.Slot()]
		s.table, s.row = to.id, uint32(row)
		p.holes = append(p.holes, hole{old.table, uint32(old.row)})
		p.touch(old.table)
		p.touch(to)
	}
	for i := range to.entries {
		e := &to.entries[i]
		switch v := old.change.value(e.component); {
		case v != nil:
			to.store(e, row, *v)
		case to != old.table:
			copyEntry(to, e, row, old.table, old.row)
		}
	}
	old.table.changed--
	p.recycle(old.change)
	ref.change = nil
}
