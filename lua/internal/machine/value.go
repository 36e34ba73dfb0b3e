package machine

import (
	"fmt"
	"maps"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/internal/basics/number"
)

// TypeName is type(v).
func TypeName(v lua.LValue) string {
	if AsProxy(v) != nil {
		return "table"
	}
	return v.Type().String()
}

// ToNumber converts a number or a numeric string.
func (m *Machine) ToNumber(v lua.LValue) (float64, bool) {
	switch v := v.(type) {
	case lua.LNumber:
		return float64(v), true
	case lua.LString:
		m.Charge(4 + len(v)/4)
		return number.Parse(string(v))
	}
	return 0, false
}

// Metamethod returns a field of the metatable of a table or userdata, or lua.LNil.
func (m *Machine) Metamethod(v lua.LValue, event string) lua.LValue {
	var meta lua.LValue
	switch v := v.(type) {
	case *lua.LTable:
		meta = v.Metatable
	case *lua.LUserData:
		meta = v.Metatable
	}
	if meta, ok := meta.(*lua.LTable); ok {
		return meta.RawGetString(event)
	}
	return lua.LNil
}

// Apply calls fn on the current thread, unprotected, for its first result.
func (m *Machine) Apply(fn lua.LValue, args ...lua.LValue) lua.LValue {
	L := m.L
	m.Charge(applyCost)
	L.Push(fn)
	for _, arg := range args {
		L.Push(arg)
	}
	L.Call(len(args), 1)
	result := L.Get(-1)
	L.Pop(1)
	return result
}

const applyCost = 6

// ToString is tostring(v). Serial numbers stand in for addresses.
func (m *Machine) ToString(v lua.LValue) string {
	switch v := v.(type) {
	case lua.LString, lua.LBool, *lua.LNilType:
		return v.String()
	case lua.LNumber:
		return number.Format(float64(v))
	}
	if method := m.Metamethod(v, "__tostring"); method != lua.LNil {
		text := m.Apply(method, v)
		if !lua.LVCanConvToString(text) {
			m.Raise("'__tostring' must return a string")
		}
		return m.ToString(text)
	}
	return TypeName(v) + ": " + m.Address(v)
}

// Address returns a text that no other live value has, the same on every run.
func (m *Machine) Address(v lua.LValue) string {
	m.Charge(serialCost)
	var serial int64
	switch v := v.(type) {
	case *lua.LTable:
		serial = m.serial(weakly(v))
	case *lua.LFunction:
		serial = m.serial(weakly(v))
	case *lua.LUserData:
		serial = m.serial(weakly(v))
	case *Coroutine:
		serial = m.serial(weakly(v))
	}
	return fmt.Sprintf("0x%08x", serial)
}

const serialCost = 50

// serials numbers values in the order that they are first printed, without
// keeping them alive.
type serials struct {
	known         map[weakRef]int
	last, sweepAt int
}

type weakRef interface{ gone() bool }

type weakTo[T any] struct{ weak.Pointer[T] }

func (w weakTo[T]) gone() bool { return w.Value() == nil }

func weakly[T any](v *T) weakRef { return weakTo[T]{weak.Make(v)} }

// serial numbers apart what is first printed while drawing, so that a game sees
// the same numbers with a window and without.
func (m *Machine) serial(key weakRef) int64 {
	const drawn = 1 << 31
	if _, known := m.serials.known[key]; !known && m.Drawing != nil && m.Drawing() {
		return drawn + int64(m.drawnSerials.of(key))
	}
	return int64(m.serials.of(key))
}

func (s *serials) of(key weakRef) int {
	if serial, ok := s.known[key]; ok {
		return serial
	}
	if s.known == nil {
		s.known = map[weakRef]int{}
	}
	if len(s.known) >= s.sweepAt {
		maps.DeleteFunc(s.known, func(ref weakRef, _ int) bool { return ref.gone() })
		s.sweepAt = 2*len(s.known) + 256
	}
	s.last++
	s.known[key] = s.last
	return s.last
}
