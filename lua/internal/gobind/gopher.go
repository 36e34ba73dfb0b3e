package gobind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/vm"
)

// gopher-lua's values never reach a mod. This file has what gopher-luar's objects need, and
// preload.go what ordinary modules do.

// gopherState returns the state that gopher-luar's objects live in. It has no
// libraries, and runs no Lua.
func (b *Binding) gopherState() *lua.LState {
	if b.gopher == nil {
		b.gopher = lua.NewState(lua.Options{SkipOpenLibs: true})
	}
	return b.gopher
}

// fromGopher converts a boolean, a number or a string. Anything else gives nil.
func fromGopher(v lua.LValue) vm.Value {
	switch v := v.(type) {
	case lua.LBool:
		return vm.Bool(bool(v))
	case lua.LNumber:
		return vm.Number(float64(v))
	case lua.LString:
		return vm.String(string(v))
	}
	return vm.Nil
}
