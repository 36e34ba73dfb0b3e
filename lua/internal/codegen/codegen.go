// Package codegen turns a syntax tree into gopher-lua bytecode.
package codegen

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// A Constant is an expression that stands for any Lua value.
type Constant struct {
	ast.ExprBase
	Value lua.LValue
}
