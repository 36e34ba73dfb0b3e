package vm

// A hosted function is a mod's Lua that another executor runs; see package gopher. Its
// Proto has both a Mod and a Go body. Its Code is never run, and only gives its frame
// something to point at, so that errors have their lines and names.

// Host runs the body of a hosted function. It may yield, and what it calls is no
// deeper inside the engine than it is itself.
func (c Call) Host(body Native) int {
	return c.Suspendable(func(c Call) int {
		c.nesting--
		defer func() { c.nesting++ }()
		return body(c)
	})
}

// At says which instruction of its Code the running hosted function has reached.
func (m *Machine) At(pc *Instruction) { m.thread.frame().pc = pc }

// Callable takes a callee and its arguments, and returns them led by a function. It
// raises the error for a callee that cannot be called.
func (m *Machine) Callable(call []Value) []Value {
	if call[0].Function() != nil {
		return call
	}
	handler := m.callHandler(call[0])
	if handler.Function() == nil {
		m.badCall(call[0])
	}
	return append([]Value{handler}, call...)
}

// Replace gives the running frame to a hosted function and its arguments, as a tail call does.
func (m *Machine) Replace(call []Value) Call {
	th := m.thread
	f := th.frame()
	base := int(f.base)
	m.reserve(th, base+len(call))
	th.top = base - 1 + copy(th.stack[base-1:], call)
	f.pc, f.tail = nil, true
	return Call{m, th.stack[base:th.top]}
}

// Field is Index for a name that is written in the source, which an error may then correct.
func (m *Machine) Field(object, name Value) Value {
	return m.noteMiss(object, name, m.Index(object, name))
}

// SetField is SetIndex for a name that is written in the source.
func (m *Machine) SetField(object, name, value Value) {
	if handler, holder := m.store(object, name, value, true); !handler.IsNil() {
		m.Invoke(handler, holder, name, value)
	}
}
