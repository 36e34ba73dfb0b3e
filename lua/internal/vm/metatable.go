package vm

import "strings"

// fixedStrings are those that every machine has interned from the start.
var fixedStrings []Value

func fixed(s string) Value {
	fixedStrings = append(fixedStrings, String(s))
	return fixedStrings[len(fixedStrings)-1]
}

var (
	eventIndex     = fixed("__index")
	eventNewIndex  = fixed("__newindex")
	eventCall      = fixed("__call")
	eventConcat    = fixed("__concat")
	eventLength    = fixed("__len")
	eventEqual     = fixed("__eq")
	eventLess      = fixed("__lt")
	eventLessEqual = fixed("__le")
	eventNegate    = fixed("__unm")
	eventToString  = fixed("__tostring")
	eventMode      = fixed("__mode")

	// arithmeticEvents are in the order of their ops.
	arithmeticEvents = [...]Value{fixed("__add"), fixed("__sub"), fixed("__mul"), fixed("__div"), fixed("__mod"), fixed("__pow")}

	typeNames = func() (names [len(kindNames)]Value) {
		for kind, name := range kindNames {
			names[kind] = fixed(name)
		}
		return names
	}()
)

// TypeName is type(v).
func (v Value) TypeName() Value { return typeNames[v.Type()] }

const maxMetaChain = 100

// Author returns the mod whose code is running innermost.
func (m *Machine) Author() *Mod {
	th := m.thread
	for depth := th.depth; depth > 0; depth-- {
		if fn := th.function(&th.frames[depth]); fn != nil && !fn.IsNative() {
			return fn.Proto.Mod
		}
	}
	return m.mod
}

// Metatable returns v's metatable, or nil. That of strings is the running code's own.
func (m *Machine) Metatable(v Value) *Table {
	switch {
	case v.bits == tagTable:
		return (*Table)(v.ref).meta
	case v.bits == tagUserdata:
		return (*Userdata)(v.ref).Meta
	case v.IsString() && m.mod != nil:
		return m.Author().StringMeta
	}
	return nil
}

// Metamethod returns a field of v's metatable, or Nil.
func (m *Machine) Metamethod(v Value, event string) Value { return m.metamethod(v, String(event)) }

func (m *Machine) metamethod(v, event Value) Value {
	if meta := m.Metatable(v); meta != nil {
		return meta.getField(event)
	}
	return Nil
}

func (m *Machine) eitherMetamethod(lhs, rhs, event Value) Value {
	if method := m.metamethod(lhs, event); !method.IsNil() {
		return method
	}
	return m.metamethod(rhs, event)
}

// SetMetatable sets or, given nil, removes t's metatable. A table is weak if its
// metatable has a __mode by then.
func (m *Machine) SetMetatable(t, meta *Table) {
	t.meta = meta
	if meta != nil && meta.shape.hasMode && !t.weak {
		t.weak = true
		m.weak = append(m.weak, t)
	}
}

// weakness says which halves of t's pairs do not keep their objects alive.
func (t *Table) weakness() (keys, values bool) {
	if !t.weak || t.meta == nil {
		return false, false
	}
	mode := t.meta.getField(eventMode).Text()
	return strings.Contains(mode, "k"), strings.Contains(mode, "v")
}
