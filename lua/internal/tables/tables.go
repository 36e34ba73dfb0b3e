// Package tables reads and writes Lua tables in proportionate time and memory.
//
// It answers these faults of gopher-lua's LTable: t[n] = v pads the list part
// up to n; the length scans every cleared slot, every time; a first field or
// item reserves 32 slots; Next skips a field once the list has shrunk; and
// removed keys are kept for ever.
//
// A whole number that lies beyond the end of the list is stored in the hash
// part, under a key type of this package, until the list reaches it. So a table
// that Lua code has touched must be read through this package wherever a key
// may be a number. RawGetString and RawSetString are always safe.
package tables

import (
	"iter"
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/internal/basics/number"
)

// sparse is the hash key of a list index that is greater than Len+1.
type sparse int

func (s sparse) String() string     { return number.Format(float64(s)) }
func (sparse) Type() lua.LValueType { return lua.LTNumber }

// vacancy replaces the value of a removed sparse key, so that Next can tell
// which part of the table a traversal had reached.
type vacancy struct{}

func (vacancy) String() string       { return "nil" }
func (vacancy) Type() lua.LValueType { return lua.LTNil }

var smallNumbers = func() (boxed [4096]lua.LValue) {
	for i := range boxed {
		boxed[i] = lua.LNumber(i)
	}
	return boxed
}()

// Int boxes n, without allocating if it is small.
func Int(n int) lua.LValue {
	if uint(n) < uint(len(smallNumbers)) {
		return smallNumbers[n]
	}
	return lua.LNumber(n)
}

// Number boxes x, without allocating if it is a small whole number.
func Number(x float64) lua.LValue {
	if n := int(x); uint(n) < uint(len(smallNumbers)) && math.Float64bits(float64(n)) == math.Float64bits(x) {
		return smallNumbers[n]
	}
	return lua.LNumber(x)
}

// IsNil is v == lua.LNil, without the cost of comparing interfaces.
func IsNil(v lua.LValue) bool {
	_, ok := v.(*lua.LNilType)
	return ok
}

// New makes a table with room for so many list items and named fields.
func New(items, fields int) *lua.LTable {
	// CreateTable ignores its receiver. Asking for no room would get 32 slots later.
	return (*lua.LState)(nil).CreateTable(max(items, 1), max(fields, 1))
}

// List makes a table of the values, which may include nils.
func List(values []lua.LValue) *lua.LTable {
	t := New(len(values), 0)
	for i, v := range values {
		t.RawSetInt(i+1, v)
	}
	return t
}

// index reports whether key is a number that the list part could hold.
func index(key lua.LValue) (int, bool) {
	x, ok := key.(lua.LNumber)
	i := int(x)
	return i, ok && lua.LNumber(i) == x && inRange(i)
}

func inRange(i int) bool { return i >= 1 && i < lua.MaxArrayIndex }

// Len is #t: the index of the last item in the list part.
func Len(t *lua.LTable) int {
	// Drop cleared slots from the end, so that each is scanned only once.
	// Remove(0) pops the last slot, whatever it holds.
	n := t.Len()
	if n == 0 {
		t.RawSetInt(1, lua.LTrue) // where the popping stops
	}
	last := t.Remove(0)
	for IsNil(last) {
		last = t.Remove(0)
	}
	if n > 0 {
		t.RawSetInt(n, last)
	}
	return n
}

// Get is rawget(t, key).
func Get(t *lua.LTable, key lua.LValue) lua.LValue {
	i, ok := index(key)
	if !ok {
		return t.RawGetH(key)
	}
	if v := t.RawGetInt(i); !IsNil(v) {
		return v // a call fewer for the commonest case
	}
	return GetInt(t, i)
}

// GetInt is rawget(t, i).
func GetInt(t *lua.LTable, i int) lua.LValue {
	if v := t.RawGetInt(i); !IsNil(v) {
		return v
	}
	if !inRange(i) {
		return t.RawGetH(lua.LNumber(i))
	}
	return getSparse(t, i)
}

func getSparse(t *lua.LTable, i int) lua.LValue {
	if v := t.RawGetH(sparse(i)); !isVacancy(v) {
		return v
	}
	return lua.LNil
}

func isVacancy(v lua.LValue) bool {
	_, ok := v.(vacancy)
	return ok
}

// Set is rawset(t, key, value). The key must not be nil or NaN.
func Set(t *lua.LTable, key, value lua.LValue) {
	if i, ok := index(key); ok {
		SetInt(t, i, value)
	} else {
		t.RawSetH(key, value)
	}
}

// ReplaceItem is the quick case of Set. It reports whether key was in the list.
func ReplaceItem(t *lua.LTable, key, value lua.LValue) bool {
	i, ok := index(key)
	if ok = ok && !IsNil(t.RawGetInt(i)); ok {
		t.RawSetInt(i, value)
	}
	return ok
}

// SetInt is rawset(t, i, value).
func SetInt(t *lua.LTable, i int, value lua.LValue) { setInt(t, i, value) }

// setInt returns the number of keys that it moved out of the hash part.
func setInt(t *lua.LTable, i int, value lua.LValue) (moved int) {
	switch {
	case !inRange(i):
		t.RawSetH(lua.LNumber(i), value)
	case !IsNil(t.RawGetInt(i)):
		t.RawSetInt(i, value)
	case IsNil(value):
		if !IsNil(t.RawGetH(sparse(i))) {
			t.RawSetH(sparse(i), vacancy{})
		}
	case i == 1 || !IsNil(t.RawGetInt(i-1)) || i < Len(t):
		return extend(t, i, value)
	default:
		t.RawSetH(sparse(i), value)
	}
	return 0
}

// extend stores a new item in the list part, and moves in any that follow it.
func extend(t *lua.LTable, i int, value lua.LValue) (moved int) {
	take(t, i)
	for t.RawSetInt(i, value); !IsNil(getSparse(t, i+1)); moved++ {
		i++
		t.RawSetInt(i, take(t, i))
	}
	return moved
}

func take(t *lua.LTable, i int) lua.LValue {
	v := t.RawGetH(sparse(i))
	if !IsNil(v) {
		t.RawSetH(sparse(i), lua.LNil)
	}
	return v
}

// Insert moves the items from i on up by one, and sets item i. It needs i to be
// in the list, and t[#t+2] to be nil.
func Insert(t *lua.LTable, i int, value lua.LValue) {
	take(t, Len(t)+1)
	t.Insert(i, value)
}

// Remove moves the items after i down by one. It needs i to be in the list.
func Remove(t *lua.LTable, i int) {
	t.RawSetInt(i, lua.LNil) // or a last item would stay alive in the spare room
	t.Remove(i)
}

// Next is next(t, key): the list in order, then the other keys in the order in
// which they were first set. A table rebuilt in that order has that order.
func Next(t *lua.LTable, key lua.LValue) (lua.LValue, lua.LValue) {
	if i, ok := index(key); ok {
		if v := t.RawGetInt(i + 1); !IsNil(v) && !IsNil(t.RawGetInt(i)) {
			return Int(i + 1), v
		}
		key = resumeAt(t, i, key)
	}
	for {
		var value lua.LValue
		key, value = t.Next(key)
		s, ok := key.(sparse)
		if !ok {
			return key, value
		}
		if !isVacancy(value) {
			return Int(int(s)), value
		}
	}
}

// resumeAt gives the key from which LTable.Next finds what follows index i.
func resumeAt(t *lua.LTable, i int, key lua.LValue) lua.LValue {
	if !IsNil(t.RawGetInt(i)) {
		return key
	}
	if !IsNil(t.RawGetH(sparse(i))) {
		return sparse(i)
	}
	if n := Len(t); n > 0 {
		return Int(min(i, n))
	}
	return lua.LNil
}

// All visits every key and value in the order of Next.
func All(t *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		for k, v := Next(t, lua.LNil); !IsNil(k) && yield(k, v); k, v = Next(t, k) {
		}
	}
}
