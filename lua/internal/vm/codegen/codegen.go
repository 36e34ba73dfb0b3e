package codegen

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/source"
)

// A Constant is an expression that stands for any Lua value.
type Constant struct {
	ast.ExprBase
	Value vm.Value
}

// Compile compiles a chunk of a mod's.
func Compile(m *vm.Machine, mod *vm.Mod, chunk []ast.Stmt, name string) (proto *vm.Proto, err *source.Error) {
	return nil, &source.Error{Message: "the compiler is on its way"}
}
