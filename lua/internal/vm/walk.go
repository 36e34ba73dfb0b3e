package vm

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/codegen"
)

// Inline returns an expression, for Options.Transform, that run works out from
// the values of a and b. It has no frame of its own, and must not run Lua.
func Inline(run func(L *lua.LState, a, b lua.LValue) lua.LValue, a, b ast.Expr) ast.Expr {
	return &codegen.Inline{Run: run, B: a, C: b}
}

// StartsWalk says whether a generic for with this iterator and control value is
// one that ipairs or pairs has just begun.
func (v *VM) StartsWalk(iterator, control lua.LValue) bool {
	switch fn, _ := iterator.(*lua.LFunction); fn {
	case v.machine.IPairsIterator:
		return control == lua.LNumber(0)
	case v.machine.PairsIterator:
		return control == lua.LNil
	}
	return false
}
