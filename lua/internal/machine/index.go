package machine

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/tables"
)

const (
	maxMetaChain = 100
	addCost      = 16 // instructions billed for a new key or a removal
)

// A namedOp reads or writes a constant name.
type namedOp struct {
	op
	field Field
}

func named(o op) namedOp {
	return namedOp{o, Field{Name: string(o.C.Constant.(lua.LString)), Key: o.C.Constant}}
}

func (o *namedOp) get(object lua.LValue) lua.LValue {
	switch object := object.(type) {
	case *lua.LTable:
		if v := object.RawGetString(o.field.Name); !tables.IsNil(v) {
			return v
		}
	case *lua.LUserData:
		if record, ok := object.Value.(Record); ok {
			return o.noting(object, record.GetField(o.m.L, &o.field))
		}
	}
	return o.noting(object, o.m.inherit(o.mod, object, o.field.Key))
}

// noting returns the value that object gave, and remembers a miss.
func (o *namedOp) noting(object, v lua.LValue) lua.LValue {
	if tables.IsNil(v) {
		o.m.missed = miss{object, o.field.Name}
	}
	return v
}

func (o *namedOp) set(object, value lua.LValue) {
	switch object := object.(type) {
	case *lua.LTable:
		if !tables.IsNil(value) && !tables.IsNil(object.RawGetString(o.field.Name)) {
			object.RawSetString(o.field.Name, value)
			return
		}
	case *lua.LUserData:
		if record, ok := object.Value.(Record); ok {
			record.SetField(o.m.L, &o.field, value)
			return
		}
	}
	o.m.SetIndex(object, o.field.Key, value)
}

type (
	getGlobalOp struct{ namedOp }
	setGlobalOp struct{ namedOp }
	getFieldOp  struct{ namedOp }
	setFieldOp  struct{ namedOp }
	methodOp    struct{ namedOp }
	getIndexOp  struct{ op }
	setIndexOp  struct{ op }
)

func (o *getGlobalOp) Type() lua.LValueType {
	L := o.m.L
	write(L, o.A, o.get(L.Get(lua.EnvironIndex)))
	return proceed
}

func (o *setGlobalOp) Type() lua.LValueType {
	L := o.m.L
	o.set(L.Get(lua.EnvironIndex), read(L, &o.D))
	return proceed
}

func (o *getFieldOp) Type() lua.LValueType {
	L := o.m.L
	write(L, o.A, o.get(read(L, &o.B)))
	return proceed
}

func (o *setFieldOp) Type() lua.LValueType {
	L := o.m.L
	o.set(read(L, &o.B), read(L, &o.D))
	return proceed
}

func (o *methodOp) Type() lua.LValueType {
	L := o.m.L
	object := read(L, &o.B)
	write(L, o.A, o.get(object))
	write(L, o.A+1, object)
	return proceed
}

func (o *getIndexOp) Type() lua.LValueType {
	L := o.m.L
	write(L, o.A, o.m.Index(o.mod, read(L, &o.B), read(L, &o.C)))
	return proceed
}

func (o *setIndexOp) Type() lua.LValueType {
	L := o.m.L
	o.m.SetIndex(read(L, &o.B), read(L, &o.C), read(L, &o.D))
	return proceed
}

// Index is object[key] in mod's code.
func (m *Machine) Index(mod *Mod, object, key lua.LValue) lua.LValue {
	switch object := object.(type) {
	case *lua.LTable:
		if v := tables.Get(object, key); !tables.IsNil(v) {
			return v
		}
	case *lua.LUserData:
		if i, ok := key.(lua.LNumber); ok && i == lua.LNumber(int(i)) {
			if sequence, ok := object.Value.(Sequence); ok {
				return sequence.At(m.L, int(i))
			}
		}
	}
	return m.inherit(mod, object, key)
}

// inherit follows __index from an object that does not hold key itself.
func (m *Machine) inherit(mod *Mod, object, key lua.LValue) lua.LValue {
	for depth := range maxMetaChain {
		handler := m.Metamethod(object, "__index")
		if _, ok := object.(lua.LString); ok {
			handler = mod.StringMeta.RawGetString("__index")
		}
		switch handler := handler.(type) {
		case *lua.LNilType:
			m.checkIndexable(object, depth)
			return lua.LNil
		case *lua.LFunction:
			return m.Apply(handler, object, key)
		case *lua.LTable:
			if v := tables.Get(handler, key); !tables.IsNil(v) {
				return v
			}
		}
		object = handler
		m.used += 2
	}
	m.Raise("loop in gettable")
	return nil
}

// checkIndexable refuses all but a table. Only the first in a chain has a name.
func (m *Machine) checkIndexable(object lua.LValue, depth int) {
	if _, ok := object.(*lua.LTable); !ok {
		m.badOperand("index", depth, object)
	}
}

// SetIndex is object[key] = value.
func (m *Machine) SetIndex(object, key, value lua.LValue) {
	for depth := range maxMetaChain {
		t, isTable := object.(*lua.LTable)
		if isTable && m.replace(t, key, value) {
			return
		}
		switch handler := m.Metamethod(object, "__newindex").(type) {
		case *lua.LNilType:
			m.checkIndexable(object, depth)
			m.add(t, key, value)
			return
		case *lua.LFunction:
			m.Apply(handler, object, key, value)
			return
		default:
			object = handler
			m.used += 2
		}
	}
	m.Raise("loop in settable")
}

// RawSet is rawset(t, key, value).
func (m *Machine) RawSet(t *lua.LTable, key, value lua.LValue) {
	if !m.replace(t, key, value) {
		m.add(t, key, value)
	}
}

// replace sets a key if t holds it, and reports whether it did.
func (m *Machine) replace(t *lua.LTable, key, value lua.LValue) bool {
	switch {
	case !tables.IsNil(value) && tables.ReplaceItem(t, key, value):
	case tables.IsNil(tables.Get(t, key)):
		return false
	case tables.IsNil(value):
		m.used += addCost
		m.compactor.Remove(t, key)
	default:
		tables.Set(t, key, value)
	}
	return true
}

func (m *Machine) add(t *lua.LTable, key, value lua.LValue) {
	switch key := key.(type) {
	case *lua.LNilType:
		m.Raise("table index is nil")
	case lua.LNumber:
		if key != key {
			m.Raise("table index is NaN")
		}
	}
	if !tables.IsNil(value) {
		m.used += addCost
		m.compactor.Add(t, key, value)
	}
}
