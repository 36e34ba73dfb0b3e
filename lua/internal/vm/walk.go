package vm

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/codegen"
)

// Environment returns an expression for the running function's table of
// globals, which setfenv can change, for Options.Transform.
func Environment() ast.Expr { return &codegen.Environment{} }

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
