// Package stdlib is Lua's standard library as LuaJIT has it, less whatever reaches
// outside the game. Every mod gets a copy of its own, and all work is billed and bounded.
//
// stdlib.go lists the tables, and arguments.go has the checks that every function shares.
package stdlib

import (
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/umg/umg/lua/internal/vm"
)

// A Host gives one mod's library what lies outside Lua.
type Host struct {
	Print   func(text string)
	Now     func() float64
	Random  func() *rand.PCG
	Compile func(text, chunkName string) (*vm.Function, error)
}

// library has the functions that depend on whose they are.
type library struct {
	m    *vm.Machine
	mod  *vm.Mod
	host Host
}

type functions = map[string]vm.Native

// intrinsics are the functions whose commonest case the machine's loop does by itself.
// That case must bill nothing here either.
var intrinsics = map[string]vm.Intrinsic{
	"floor": vm.IntrinsicFloor, "ceil": vm.IntrinsicCeil, "sqrt": vm.IntrinsicSqrt, "abs": vm.IntrinsicAbs,
	"min": vm.IntrinsicMin, "max": vm.IntrinsicMax,
	"assert": vm.IntrinsicAssert, "pairs": vm.IntrinsicPairs, "ipairs": vm.IntrinsicIPairs,
	"type": vm.IntrinsicType, "setmetatable": vm.IntrinsicSetMetatable, "insert": vm.IntrinsicInsert,
}

// Open fills a mod's globals, and returns the modules that LuaJIT's require knows.
func Open(m *vm.Machine, mod *vm.Mod, host Host) (modules *vm.Table) {
	lib := &library{m, mod, host}
	globals := lib.fill(mod.Globals, lib.base())
	lib.fill(globals, lib.environment())
	lib.set(globals, "next", m.PairsIterator)
	lib.set(globals, "_G", globals.Value())
	lib.set(globals, "_VERSION", vm.String("Lua 5.1"))

	modules = lib.fill(m.NewTable(0, 0), functions{"table.new": newTable, "table.clear": clearTable})
	lib.set(modules, "_G", globals.Value())
	open := func(name string, fns functions) *vm.Table {
		t := lib.fill(m.NewTable(0, len(fns)), fns)
		lib.set(globals, name, t.Value())
		lib.set(modules, name, t.Value())
		return t
	}
	open("bit", bitFunctions())
	open("coroutine", coroutineFunctions())
	open("debug", lib.debug())
	lib.addMathConstants(open("math", lib.math()))
	open("os", lib.os())
	lib.set(mod.StringMeta, "__index", open("string", stringFunctions()).Value())
	open("table", tableFunctions())
	return modules
}

func (lib *library) set(t *vm.Table, name string, v vm.Value) { t.Set(lib.m.Intern(name), v) }

// fill adds the functions in order of name, which pairs then shows.
func (lib *library) fill(t *vm.Table, fns functions) *vm.Table {
	for _, name := range slices.Sorted(maps.Keys(fns)) {
		lib.set(t, name, vm.NewIntrinsic(name, fns[name], intrinsics[name]).Value())
	}
	return t
}

func returnNumber(c vm.Call, x float64) int { return c.ReturnOne(vm.Number(x)) }

func returnString(c vm.Call, s string) int { return c.ReturnOne(vm.String(s)) }
