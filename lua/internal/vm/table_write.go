package vm

import (
	"iter"
	"unsafe"
)

// movedToList is the nil that a key leaves in its field when the list takes it
// over. It tells a traversal that has reached that key to go on in the list.
var movedToList = Value{bits: tagNil, ref: unsafe.Pointer(new(byte))}

// slack is how many removals a table may have behind it, beyond half its keys.
const slack = 64

func (t *Table) setItem(i int, value Value) {
	n := t.Len()
	switch {
	case i > n+1:
		t.setField(Int(i), value, false)
	case value.IsNil():
		if i <= n {
			t.clearItem(i)
		}
	case i <= n && !t.items.plus(i-1).IsNil():
		*t.items.plus(i - 1) = value
	default:
		t.addItem(i, value)
	}
}

func (t *Table) clearItem(i int) {
	items := t.Items()
	if items[i-1].IsNil() {
		return
	}
	items[i-1] = Nil
	popped := (i == len(items) || items[i].IsNil()) && (i == 1 || !items[i-2].IsNil())
	if !popped {
		t.removed++
	}
	t.trim()
}

func (t *Table) trim() {
	for t.length > 0 && t.items.plus(t.Len()-1).IsNil() {
		t.length--
	}
}

// addItem fills a hole or lengthens the list.
func (t *Table) addItem(i int, value Value) {
	if i > t.Len() {
		t.extend(i)
	}
	*t.items.plus(i - 1) = value
	moved := 0
	if t.shape.hasSparse {
		t.take(i)
		moved = t.takeFollowers()
	}
	t.removed += uint32(moved)
	if moved > 0 || i%slack == 0 {
		t.rebuildIfWorn()
	}
}

// extend makes the list so long, with the new items unset.
func (t *Table) extend(length int) {
	if length > int(t.itemRoom) {
		t.growList(length)
	}
	t.length = uint32(length)
}

func (t *Table) growList(length int) {
	if t.itemRoom == 0 && len(t.shape.keys) == 0 && length <= int(t.fieldRoom) {
		// The room that {} comes with goes to whichever part needs it first.
		t.items, t.itemRoom = t.fields, uint32(t.fieldRoom)
		t.fields, t.fieldRoom = nil, 0
		return
	}
	room := max(length, min(2*t.Len(), maxIndex-1), 4)
	t.items = moved(t.Items(), room)
	t.itemRoom = uint32(room)
}

// moved returns new room that starts with values.
func moved(values []Value, room int) *Value {
	fresh := make([]Value, room)
	copy(fresh, values)
	release(values)
	return &fresh[0]
}

// release clears room that is done with, if it is small enough to be part of its table
// and so to outlive its use.
func release(values []Value) {
	if len(values) <= maxInlineRoom {
		clear(values)
	}
}

// take removes an index from the fields, for the list, and returns its value.
func (t *Table) take(i int) Value {
	slot := t.shape.find(Int(i))
	if slot == absent {
		return Nil
	}
	value := *t.fields.plus(slot)
	*t.fields.plus(slot) = movedToList
	return value
}

// takeFollowers moves into the list the indexes that now follow it, and counts them.
func (t *Table) takeFollowers() (moved int) {
	for !t.getField(Int(t.Len() + 1)).IsNil() {
		t.extend(t.Len() + 1)
		*t.items.plus(t.Len() - 1) = t.take(t.Len())
		moved++
	}
	return moved
}

// setField sets a key that is not the list's. A written key is one that stands in the code.
func (t *Table) setField(key, value Value, written bool) {
	slot := t.shape.find(key)
	present := slot != absent && !t.fields.plus(slot).IsNil()
	switch {
	case present:
		*t.fields.plus(slot) = value
		if value.IsNil() {
			t.removed++
		}
	case !value.IsNil():
		if slot == absent {
			slot = t.addKey(key, written)
		}
		*t.fields.plus(slot) = value
		t.rebuildIfWorn()
	}
}

// addKey returns the slot of a new key, whose field is unset.
func (t *Table) addKey(key Value, written bool) (slot int) {
	slot = len(t.shape.keys)
	if next := t.shape.child(key, written); next != nil {
		if slot == int(t.fieldRoom) {
			t.fieldRoom = uint8(max(2*slot, 4))
			t.fields = moved(t.fieldValues(), int(t.fieldRoom))
		}
		t.shape = next
		return slot
	}
	if !t.shape.private || slot == cap(t.shape.keys) {
		t.makePrivate(max(2*slot, 4))
	}
	t.shape.add(key)
	return slot
}

// makePrivate gives t a shape of its own, with room for so many keys.
func (t *Table) makePrivate(room int) {
	t.fields, t.fieldRoom = moved(t.fieldValues(), room), 0
	if t.shape.private {
		t.shape.grow(room)
		return
	}
	t.shape = t.shape.family.newShape(t.shape.keys, room)
	t.shape.private = true
}

// rebuildIfWorn frees what removed keys leave behind. It is called only when a key
// is added, which is the one time that Lua lets a table lose the place of a
// traversal. When it acts depends on nothing but the table's own history.
func (t *Table) rebuildIfWorn() {
	if t.removed > slack && int(t.removed) > t.shape.live/2+slack {
		t.rebuild()
	}
}

func (t *Table) rebuild() {
	old := *t
	items := 0
	for _, item := range old.Items() {
		if !item.IsNil() {
			items++
		}
	}
	t.reset()
	t.makePrivate(4)
	live := 0
	if 2*items >= old.Len() { // otherwise it is mostly holes, and its items are set one by one
		t.SetItems(0, old.Items())
		old.length, live = 0, items
	}
	for key, value := range old.All() {
		t.Set(key, value)
		live++
	}
	t.removed, t.shape.live = 0, live
	release(old.fieldValues())
}

// Clear empties t and keeps its metatable. It is safe during a traversal.
func (t *Table) Clear() {
	release(t.Items())
	release(t.fieldValues())
	t.reset()
}

func (t *Table) reset() {
	*t = Table{shape: t.shape.family.empty, meta: t.meta, mark: t.mark, weak: t.weak}
}

// SetItems stores values, which may have holes, after the first offset places of the list.
func (t *Table) SetItems(offset int, values []Value) {
	if n := t.Len(); offset+len(values) > n {
		t.extend(offset + len(values))
		for i := n; i < offset; i++ {
			*t.items.plus(i) = Nil
		}
	}
	copy(t.Items()[offset:], values)
	if t.shape.hasSparse {
		for i := range values {
			if earlier := t.take(offset + i + 1); values[i].IsNil() && !earlier.IsNil() {
				*t.items.plus(offset + i) = earlier
			}
		}
	}
	t.trim()
	if t.shape.hasSparse {
		t.takeFollowers()
	}
}

// Insert is table.insert(t, i, value), for i from 1 to #t+1.
func (t *Table) Insert(i int, value Value) {
	n := t.Len()
	if i > n {
		t.Append(value)
		return
	}
	t.extend(n + 1)
	items := t.Items()
	copy(items[i:], items[i-1:])
	items[i-1] = value
	if t.shape.hasSparse {
		t.take(n + 1)
		t.takeFollowers()
	}
}

// Remove is table.remove(t, i), for i from 1 to #t.
func (t *Table) Remove(i int) Value {
	items := t.Items()
	removed := items[i-1]
	copy(items[i-1:], items[i:])
	items[len(items)-1] = Nil
	t.trim()
	return removed
}

// A removed key keeps its place in the order of pairs until the table is rebuilt,
// and returns to it if it is set again. The methods below let a copy of a table
// behave as the original would have.

// Removed visits each key that t has lost, with how many of its fields come before it.
func (t *Table) Removed() iter.Seq2[Value, int] {
	return func(yield func(Value, int) bool) {
		present := 0
		for slot, value := range t.fieldValues() {
			if !value.IsNil() {
				present++
			} else if !yield(t.shape.keys[slot], present) {
				return
			}
		}
	}
}

// Fields visits the keys that are not the list's, in order, the removed ones too.
func (t *Table) Fields() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		for slot, value := range t.fieldValues() {
			if value.IsNil() {
				value = Nil
			}
			if !yield(t.shape.keys[slot], value) {
				return
			}
		}
	}
}

// Reserve gives the next place to a key, as if it had been set and removed.
func (t *Table) Reserve(key Value) {
	key = normal(key)
	if t.shape.find(key) == absent {
		slot := t.addKey(key, false)
		*t.fields.plus(slot) = movedToList
	}
}

// Wear returns what decides when t is next rebuilt.
func (t *Table) Wear() (removed, live int) { return int(t.removed), t.shape.live }

// SetWear gives t what Wear returned for another table.
func (t *Table) SetWear(removed, live int) {
	t.removed = uint32(min(max(removed, 0), maxIndex))
	if live > 0 && !t.shape.private {
		t.makePrivate(len(t.shape.keys) + 1)
	}
	if t.shape.private {
		t.shape.live = max(live, 0)
	}
}
