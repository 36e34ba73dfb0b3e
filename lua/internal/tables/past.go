package tables

import (
	"hash/maphash"
	"iter"
	"reflect"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// A removed key keeps its place in the order of Next until the table is rebuilt,
// and returns to it if it is set again. A copy that is to behave as the original
// would have needs those places, which LTable has no method for.

var keysOffset = func() uintptr {
	field, ok := reflect.TypeFor[lua.LTable]().FieldByName("keys")
	if !ok || field.Type != reflect.TypeFor[[]lua.LValue]() {
		panic("tables: this version of gopher-lua keeps a table's keys in another way")
	}
	return field.Offset
}()

// Removed visits each key that t has lost, with how many of the keys outside its
// list come before it.
func Removed(t *lua.LTable) iter.Seq2[lua.LValue, int] {
	return func(yield func(lua.LValue, int) bool) {
		present := 0
		for _, key := range *(*[]lua.LValue)(unsafe.Add(unsafe.Pointer(t), keysOffset)) {
			if v := t.RawGetH(key); !IsNil(v) && !isVacancy(v) {
				present++
				continue
			}
			if s, ok := key.(sparse); ok {
				key = Int(int(s))
			}
			if !yield(key, present) {
				return
			}
		}
	}
}

// Reserve gives the next place to a key, as if it had been set and removed.
func Reserve(t *lua.LTable, key lua.LValue) {
	if i, ok := index(key); ok {
		key = sparse(i)
	}
	if IsNil(t.RawGetH(key)) {
		t.RawSetH(key, lua.LTrue)
		t.RawSetH(key, lua.LNil)
	}
}

// Counts returns what decides when t is next rebuilt.
func (c *Compactor) Counts(t *lua.LTable) (removed, live int) {
	if l := c.ledgers[maphash.Comparable(c.seed, t)]; l != nil && l.table.Value() == t {
		return l.removed, l.live
	}
	return 0, 0
}

// SetCounts gives t what Counts returned for another table.
func (c *Compactor) SetCounts(t *lua.LTable, removed, live int) {
	if oldRemoved, oldLive := c.Counts(t); oldRemoved != removed || oldLive != live {
		l := c.open(t)
		l.removed, l.live = removed, live
	}
}
