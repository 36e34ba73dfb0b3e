package world

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/vm"
)

// Metamethods and steps that all userdata posing as tables have in common.

func proxySet(L *lua.LState) int {
	L.Get(1).(*lua.LUserData).Value.(vm.Proxy).Set(L, L.Get(2), L.Get(3))
	return 0
}

func proxyLen(L *lua.LState) int {
	return push(L, vm.Number(L.Get(1).(*lua.LUserData).Value.(vm.Proxy).Len(L)))
}

func stringer(L *lua.LState) int {
	return push(L, vm.String(L.Get(1).(*lua.LUserData).Value.(fmt.Stringer).String()))
}

// Position turns a Lua index into one from 0, and anything else into a negative number.
func bind.Position(key vm.Value) int {
	if n, ok := key.(lua.LNumber); ok && n >= 1 && n < 1<<31 && vm.Number(int(n)) == n {
		return int(n) - 1
	}
	return -1
}

// nextElement steps through the elements of a list that are not nil.
func nextElement(list vm.Proxy, key vm.Value) (vm.Value, vm.Value) {
	for i := bind.Position(key) + 2; i <= list.Len(L); i++ {
		if v := list.Get(L, vm.Number(i)); !v.IsNil() {
			return vm.Number(i), v
		}
	}
	return vm.Nil, vm.Nil
}

// The VM finds these by type assertion, so losing one would go unnoticed.
var (
	_ vm.Record   = (*Entity)(nil)
	_ vm.Record   = (*Record)(nil)
	_ vm.Holder   = (*Entity)(nil)
	_ vm.Sequence = (*Group)(nil)
	_ vm.Walker   = (*Group)(nil)
)
