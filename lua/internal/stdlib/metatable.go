package stdlib

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/tables"
)

// getmetatable never gives a metatable of the engine's, or another mod's of strings.
func (lib *library) getmetatable(L *lua.LState) int {
	guard := lib.m.Metamethod(lib.value(L, 1), "__metatable")
	switch v := L.Get(1).(type) {
	case lua.LString:
		return push(L, lib.mod.StringMeta)
	case *lua.LTable:
		if tables.IsNil(guard) {
			return push(L, v.Metatable)
		}
	case *lua.LUserData:
		if v.Value == (blank{}) && tables.IsNil(guard) {
			return push(L, v.Metatable)
		}
		if v.Value != (blank{}) && guard.Type() == lua.LTTable {
			return push(L, lua.LNil)
		}
	}
	return push(L, guard)
}

// blank is the Value of userdata from newproxy, whose metatable is the mod's.
type blank struct{}

func (lib *library) newproxy(L *lua.LState) int {
	data := &lua.LUserData{Value: blank{}, Metatable: lua.LNil}
	if model, ok := L.Get(1).(*lua.LUserData); ok && model.Value == (blank{}) {
		data.Metatable = model.Metatable
	} else if L.Get(1) == lua.LTrue {
		data.Metatable = tables.New(0, 0)
	} else if lua.LVAsBool(L.Get(1)) {
		lib.bad(1, "boolean or proxy expected")
	}
	return push(L, data)
}

func (lib *library) setmetatable(L *lua.LState) int {
	t, meta := lib.realTable(L, 1), L.Get(2)
	if L.GetTop() < 2 || !absent(L, 2) && meta.Type() != lua.LTTable {
		lib.bad(2, "nil or table expected")
	}
	if !tables.IsNil(lib.m.Metamethod(t, "__metatable")) {
		lib.m.Raise("cannot change a protected metatable")
	}
	t.Metatable = meta
	return push(L, t)
}
