package ecs

import (
	"fmt"
	"math"
)

// Entity is an id that is never used twice: a slot, and how often that slot has
// been reused. It is exact as a float64. The zero Entity is none.
type Entity uint64

const (
	slotBits = 24
	slotMask = 1<<slotBits - 1
	// A slot retires here, which keeps ids within the 14 digits that Lua prints.
	maxGeneration = 1 << 22
)

// EntityOf reads a float of an entity column, where NaN is none. The entity may be gone.
func EntityOf(x float64) Entity {
	if math.IsNaN(x) {
		return 0
	}
	return Entity(int64(x))
}

// Slot returns a small number that no two living entities share, for indexing
// side tables. A later entity will reuse it.
func (e Entity) Slot() int { return int(e & slotMask) }

func (e Entity) generation() uint64 { return uint64(e >> slotBits) }

func entityIn(slot, generation uint32) Entity { return Entity(generation)<<slotBits | Entity(slot) }

// slot says where an entity's row is.
type slot struct {
	generation uint32
	row        uint32
	ref        uint32 // into World.refs
	table      uint16 // into World.tables; 0 while the slot is free
	dying      bool
}

// slot returns nil for an entity that is gone. The pointer is good until the next spawn.
func (w *World) slot(e Entity) *slot {
	if at := e.Slot(); at < len(w.slots) {
		if s := &w.slots[at]; s.table != 0 && uint64(s.generation) == e.generation() {
			return s
		}
	}
	return nil
}

// Exists says whether e is in the world. It stays true from [World.Delete] to the flush.
func (w *World) Exists(e Entity) bool { return w.slot(e) != nil }

// Deleted says whether e is gone or queued for deletion.
func (w *World) Deleted(e Entity) bool {
	s := w.slot(e)
	return s == nil || s.dying
}

// Delete puts e in the destruction queue. Doing so twice is harmless.
func (w *World) Delete(e Entity) {
	if w.refuses(w.locked) {
		return
	}
	if s := w.slot(e); s != nil && !s.dying {
		s.dying = true
		w.tables[s.table].dying++
		w.pending.destructionQueue = append(w.pending.destructionQueue, e)
	}
}

// Locate returns the row that holds e until the next flush, or a nil table.
func (w *World) Locate(e Entity) (*Table, int) {
	if s := w.slot(e); s != nil {
		return w.tables[s.table], int(s.row)
	}
	return nil, 0
}

// addRows makes count hidden entities at the end of t, with their values unset.
func (w *World) addRows(t *Table, count int) (first int, err error) {
	if count > w.limit-w.live || len(w.slots)+count-len(w.freeSlots) > slotMask {
		return 0, fmt.Errorf("more than %d entities; delete some, or raise the limit with --max-entities", w.limit)
	}
	first = t.grow(count)
	reused := w.freeSlots[max(len(w.freeSlots)-count, 0):]
	w.freeSlots = w.freeSlots[:len(w.freeSlots)-len(reused)]
	fresh := len(w.slots) - len(reused)
	w.slots = lengthened(w.slots, fresh+count, 7)
	slots, rows := w.slots, t.entities[first:]
	for i := range rows {
		at := uint32(fresh + i)
		if i < len(reused) {
			at = reused[len(reused)-1-i]
		}
		s := &slots[at]
		s.table, s.row = t.id, uint32(first+i)
		rows[i] = entityIn(at, s.generation)
	}
	w.live += count
	w.pending.noteSpawn(t, first, count)
	return first, nil
}

func (w *World) freeSlot(e Entity) {
	s := &w.slots[e.Slot()]
	*s = slot{generation: s.generation + 1}
	if s.generation < maxGeneration {
		w.freeSlots = append(w.freeSlots, uint32(e.Slot()))
	}
	w.live--
}
