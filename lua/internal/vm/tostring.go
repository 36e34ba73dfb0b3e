package vm

import (
	"fmt"
	"maps"
	"slices"
	"unsafe"
	"weak"
)

// ToString is tostring(v). It may run a mod's __tostring, so it needs a running call.
func (m *Machine) ToString(v Value) string {
	if v.Kind() <= KindString {
		return v.String()
	}
	if method := m.metamethod(v, eventToString); !method.IsNil() {
		text := m.Apply(method, v)
		if !text.IsText() {
			m.Raise("'__tostring' must return a string")
		}
		return text.String()
	}
	if named, ok := v.Data().(fmt.Stringer); ok {
		return named.String()
	}
	return v.Type().String() + ": " + m.Address(v)
}

const serialCost = 200

// Address returns a text that no other live value has, the same on every run. What is
// first printed while drawing is numbered apart, so that a game sees the same numbers
// with a window and without.
func (m *Machine) Address(v Value) string {
	const drawn = 1 << 31
	m.Charge(serialCost)
	serial := 0
	if v.Kind() > KindString {
		key := identityOf(v)
		if _, known := m.serials.known[key]; !known && *m.drawing {
			serial = drawn + m.drawnSerials.of(key)
		} else {
			serial = m.serials.of(key)
		}
	}
	return fmt.Sprintf("0x%08x", serial)
}

// serials numbers objects in the order that they are first printed, without keeping them alive.
type serials struct {
	known         map[identity]int
	last, sweepAt int
}

type identity struct {
	tag uint64
	ref weak.Pointer[byte]
}

func identityOf(v Value) identity { return identity{v.bits, weak.Make((*byte)(v.ref))} }

func (s *serials) of(key identity) int {
	if serial, ok := s.known[key]; ok {
		return serial
	}
	if s.known == nil {
		s.known = map[identity]int{}
	}
	if len(s.known) >= s.sweepAt {
		maps.DeleteFunc(s.known, func(key identity, _ int) bool { return key.ref.Value() == nil })
		s.sweepAt = 2*len(s.known) + 256
	}
	s.last++
	s.known[key] = s.last
	return s.last
}

// Serials visits the numbers that Address has given outside drawing, in no order.
func (m *Machine) Serials(visit func(v Value, serial int)) (last int) {
	for key, serial := range m.serials.known {
		if ref := key.ref.Value(); ref != nil {
			visit(Value{bits: key.tag, ref: unsafe.Pointer(ref)}, serial)
		}
	}
	return m.serials.last
}

// RestoreSerials gives objects the numbers that they had in a saved game. Any other
// that has one of those numbers now is given a new one when it is next printed.
func (m *Machine) RestoreSerials(objects map[int]Value, last int) {
	s := &m.serials
	maps.DeleteFunc(s.known, func(_ identity, serial int) bool {
		_, taken := objects[serial]
		return taken
	})
	if s.known == nil {
		s.known = map[identity]int{}
	}
	for _, serial := range slices.Sorted(maps.Keys(objects)) {
		s.known[identityOf(objects[serial])] = serial
	}
	s.last = max(s.last, last)
}
