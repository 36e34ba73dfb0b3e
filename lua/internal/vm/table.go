package vm

import (
	"iter"
	"math"
	"unsafe"
)

// A Table is a list, and fields for all other keys. Its methods are raw: they
// call no metamethod and bill nothing.
//
// The list's last item is never nil, so its length is #t. No field holds a value
// for an index from 1 to #t+1: a list that reaches such a key takes it over.
type Table struct {
	shape  *shape
	fields *Value // one for each of the shape's keys; nil where a key was removed
	items  *Value
	meta   *Table

	length, itemRoom uint32
	// removed counts the keys that were cleared since the last rebuild.
	removed uint32
	// fieldRoom is for a shared shape. With a private one it is that of the shape's keys.
	fieldRoom uint8
	mark      uint8 // of the last census that reached it
	weak      bool  // it is on the machine's list of weak tables
}

// maxIndex is the first whole number that the list does not hold.
const maxIndex = 1 << 26

// Value returns t as a value.
func (t *Table) Value() Value { return Value{bits: tagTable, ref: unsafe.Pointer(t)} }

// Len is #t.
func (t *Table) Len() int { return int(t.length) }

// Items returns the list itself, which may have holes. It is good until t next
// changes, and its last item must not be set to nil.
func (t *Table) Items() []Value { return unsafe.Slice(t.items, t.length) }

func (t *Table) fieldValues() []Value { return unsafe.Slice(t.fields, len(t.shape.keys)) }

const valueSize = 16

func (v *Value) plus(n int) *Value { return (*Value)(unsafe.Add(unsafe.Pointer(v), n*valueSize)) }

// Metatable returns t's metatable, or nil.
func (t *Table) Metatable() *Table { return t.meta }

// listIndex returns the key as a place in a list, from 1, or 0 if it can be none.
func listIndex(key Value) int {
	if x := key.Float(); x >= 1 && x < maxIndex && x == float64(int(x)) {
		return int(x)
	}
	return 0
}

// normal makes -0 and 0 one key.
func normal(key Value) Value {
	if key.bits == negativeZero {
		return Value{}
	}
	return key
}

// Get is rawget(t, key).
func (t *Table) Get(key Value) Value {
	if i := listIndex(key); i > 0 && i <= t.Len() {
		return *t.items.plus(i - 1)
	}
	return t.getField(normal(key))
}

// GetInt is rawget(t, i).
func (t *Table) GetInt(i int) Value {
	if uint(i-1) < uint(t.length) {
		return *t.items.plus(i - 1)
	}
	return t.getField(Int(i))
}

// GetString is rawget(t, name).
func (t *Table) GetString(name string) Value { return t.getField(String(name)) }

func (t *Table) getField(key Value) Value {
	if slot := t.shape.find(key); slot != absent && !t.fields.plus(slot).IsNil() {
		return *t.fields.plus(slot)
	}
	return Nil
}

// Slot returns where t keeps a key's value, or nil if it has none. It is good until t
// gains or loses a key, and must not be set to nil.
func (t *Table) Slot(key Value) *Value {
	var v *Value
	if i := listIndex(key); i > 0 && i <= t.Len() {
		v = t.items.plus(i - 1)
	} else if slot := t.shape.find(normal(key)); slot != absent {
		v = t.fields.plus(slot)
	}
	if v == nil || v.IsNil() {
		return nil
	}
	return v
}

// IsKey says whether a table can have v as a key: whether it is neither nil nor NaN.
func (v Value) IsKey() bool { return v.bits != tagNil && v.bits != canonicalNaN }

// Set is rawset(t, key, value), for a key that [Value.IsKey].
func (t *Table) Set(key, value Value) {
	if i := listIndex(key); i > 0 {
		t.setItem(i, value)
	} else {
		t.setField(normal(key), value, false)
	}
}

// SetInt is rawset(t, i, value).
func (t *Table) SetInt(i int, value Value) { t.Set(Int(i), value) }

// SetString is rawset(t, name, value).
func (t *Table) SetString(name string, value Value) { t.setField(String(name), value, false) }

// Append is t[#t+1] = value.
func (t *Table) Append(value Value) { t.SetInt(t.Len()+1, value) }

// Next is next(t, key): the list in order, then the other keys in the order in
// which they were first set. A table rebuilt in that order has that order.
func (t *Table) Next(key Value) (nextKey, value Value) {
	nextKey, value, _ = t.from(t.placeAfter(key))
	return nextKey, value
}

// firstField is the place of slot 0 in a traversal. The items come before it.
const firstField = maxIndex

// placeAfter returns where a traversal goes on after key, even if that has been removed.
func (t *Table) placeAfter(key Value) int {
	i := listIndex(key)
	if key.IsNil() || i > 0 && i <= t.Len() {
		return i
	}
	slot := t.shape.find(normal(key))
	switch {
	case slot != absent && t.fields.plus(slot).ref != movedToList.ref:
		return firstField + slot + 1
	case i > 0: // the list has shrunk below it
		return firstField
	}
	return math.MaxInt32
}

// from returns the first pair at or after a place, and the place after that.
func (t *Table) from(place int) (key, value Value, after int) {
	for ; place < t.Len(); place++ {
		if item := t.items.plus(place); !item.IsNil() {
			return Int(place + 1), *item, place + 1
		}
	}
	for slot := max(place-firstField, 0); slot < len(t.shape.keys); slot++ {
		if field := t.fields.plus(slot); !field.IsNil() {
			return t.shape.keys[slot], *field, firstField + slot + 1
		}
	}
	return Nil, Nil, firstField + len(t.shape.keys)
}

// between counts the slots from one place of a traversal to a later one.
func (t *Table) between(from, to int) int {
	if from < firstField && to >= firstField {
		return max(t.Len()-from, 0) + to - firstField
	}
	return max(to-from, 0)
}

// All visits t in the order of pairs. Its values may be changed or cleared meanwhile.
func (t *Table) All() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		key, value, place := t.from(0)
		for !key.IsNil() && yield(key, value) {
			key, value, place = t.from(place)
		}
	}
}
