// Package stdlib is Lua's standard library as LuaJIT has it, less whatever
// reaches outside the game. Every mod gets a copy of its own.
//
// It answers these faults of gopher-lua's library: string.format is Go's
// Sprintf; strings are treated as runes; numeric strings are refused or read as
// octal; table functions see cleared slots; error levels and values are wrong;
// math.random is shared and cannot be seeded; addresses and map order show; bit
// is missing; and nothing is billed or bounded.
package stdlib

import (
	"maps"
	"math/rand/v2"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/machine"
	"github.com/umg/umg/lua/internal/tables"
)

// A Host gives one mod's library what lies outside Lua.
type Host struct {
	Print   func(text string)
	Now     func() float64
	Random  func() *rand.PCG
	Compile func(text, chunkName string) (*lua.LFunction, error)
}

type library struct {
	arguments
	mod  *machine.Mod
	host Host
}

type functions = map[string]lua.LGFunction

// Open fills a mod's globals, and returns the modules that LuaJIT's require knows.
func Open(m *machine.Machine, mod *machine.Mod, host Host) (modules *lua.LTable) {
	lib := &library{arguments{m}, mod, host}
	globals := lib.fill(mod.Globals, lib.base())
	lib.fill(globals, lib.environment())
	globals.RawSetString("next", m.PairsIterator)
	globals.RawSetString("_G", globals)
	globals.RawSetString("_VERSION", lua.LString("Lua 5.1"))
	modules = lib.fill(tables.New(0, 16), functions{"table.new": lib.newTable, "table.clear": lib.clear})
	open := func(name string, fns functions) *lua.LTable {
		t := lib.fill(tables.New(0, len(fns)), fns)
		globals.RawSetString(name, t)
		modules.RawSetString(name, t)
		return t
	}
	open("bit", lib.bit())
	open("coroutine", lib.coroutine())
	open("debug", lib.debug())
	addMathConstants(open("math", lib.math()))
	open("os", lib.os())
	mod.StringMeta.RawSetString("__index", open("string", lib.string()))
	open("table", lib.table())
	return modules
}

// fill adds the functions in order of name, which pairs then shows.
func (lib *library) fill(t *lua.LTable, fns functions) *lua.LTable {
	for _, name := range slices.Sorted(maps.Keys(fns)) {
		// The upvalue names the function in errors when its caller does not.
		t.RawSetString(name, lib.m.L.NewClosure(fns[name], lua.LString(name)))
	}
	return t
}

func push(L *lua.LState, values ...lua.LValue) int {
	for _, v := range values {
		L.Push(v)
	}
	return len(values)
}

func pushNumber(L *lua.LState, x float64) int { return push(L, tables.Number(x)) }

func pushString(L *lua.LState, s string) int { return push(L, lua.LString(s)) }
