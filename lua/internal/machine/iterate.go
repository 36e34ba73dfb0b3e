package machine

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/tables"
)

const nextCost = 4

// NextKey is next(object, key), for a table or a proxy.
func (m *Machine) NextKey(object, key lua.LValue) (nextKey, value lua.LValue) {
	m.used += nextCost
	if t, ok := object.(*lua.LTable); ok {
		return tables.Next(t, key)
	}
	return m.proxy(object).Next(m.L, key)
}

// Item is rawget(object, i), for a table or a proxy.
func (m *Machine) Item(object lua.LValue, i int) lua.LValue {
	switch object := object.(type) {
	case *lua.LTable:
		return tables.GetInt(object, i)
	case *lua.LUserData:
		if sequence, ok := object.Value.(Sequence); ok {
			return sequence.At(m.L, i)
		}
	}
	return m.proxy(object).Get(m.L, tables.Int(i))
}

func (m *Machine) proxy(object lua.LValue) Proxy {
	proxy := AsProxy(object)
	if proxy == nil {
		m.Raise("bad argument #1 to 'next' (table expected, got %s)", TypeName(object))
	}
	return proxy
}

// nextItem is the iterator of ipairs.
func (m *Machine) nextItem(object, previous lua.LValue) (index, value lua.LValue) {
	i, _ := previous.(lua.LNumber)
	if value = m.Item(object, int(i)+1); tables.IsNil(value) {
		return lua.LNil, lua.LNil
	}
	return tables.Int(int(i) + 1), value
}

func (m *Machine) iterator(step func(object, key lua.LValue) (lua.LValue, lua.LValue)) *lua.LFunction {
	return m.L.NewFunction(func(L *lua.LState) int {
		key, value := step(L.Get(1), L.Get(2))
		if L.Push(key); tables.IsNil(key) {
			return 1
		}
		L.Push(value)
		return 2
	})
}

type iterateOp struct{ op }

// Type steps pairs, ipairs and walkers in place, and calls any other iterator.
func (o *iterateOp) Type() lua.LValueType {
	m, L := o.m, o.m.L
	iterator, state, key := L.Get(o.A+1), L.Get(o.A+2), L.Get(o.A+3)
	var value lua.LValue
	switch fn, _ := iterator.(*lua.LFunction); fn {
	case m.IPairsIterator:
		key, value = m.nextItem(state, key)
	case m.PairsIterator:
		key, value = m.NextKey(state, key)
	default:
		walker := asWalker(iterator)
		if walker == nil {
			return o.call(iterator, state, key)
		}
		key, value = walker.After(L, key), lua.LNil
	}
	if tables.IsNil(key) {
		return skip
	}
	L.Replace(o.A+3, key)
	write(L, o.A+3, key)
	for i := 1; i < o.N; i++ {
		write(L, o.A+3+i, value)
		value = lua.LNil
	}
	return proceed
}

func asWalker(v lua.LValue) (walker Walker) {
	if data, ok := v.(*lua.LUserData); ok {
		walker, _ = data.Value.(Walker)
	}
	return walker
}

func (o *iterateOp) call(iterator, state, key lua.LValue) lua.LValueType {
	L := o.m.L
	if _, ok := iterator.(*lua.LFunction); !ok && tables.IsNil(o.m.Metamethod(iterator, "__call")) {
		cure := ""
		if TypeName(iterator) == "table" {
			cure = "; loop over pairs(t) or ipairs(t)"
		}
		o.m.Raise("attempt to call a %s value%s", TypeName(iterator), cure)
	}
	o.m.used += applyCost
	L.SetTop(o.A + 3)
	L.Push(iterator)
	L.Push(state)
	L.Push(key)
	L.Call(2, o.N)
	if key = L.Get(o.A + 4); tables.IsNil(key) {
		return skip
	}
	L.Replace(o.A+3, key)
	return proceed
}
