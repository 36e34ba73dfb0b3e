// Package codegen turns a syntax tree into bytecode for package vm, in one pass.
//
// Read function.go for how registers and bills are kept, then statement.go and expression.go.
package codegen

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/resolve"
	"github.com/umg/umg/lua/internal/vm/source"
)

// A Constant is an expression that stands for any Lua value.
type Constant struct {
	ast.ExprBase
	Value vm.Value
}

// chunk is what all the functions of one chunk share.
type chunk struct {
	machine *vm.Machine
	mod     *vm.Mod
	file    string
	names   *resolve.Names
	// counters are the variables of the loops that count up by 1.
	counters map[*resolve.Variable]*vm.Loop
	// tracked is the function whose sites are wanted, if any.
	tracked *ast.FunctionExpr
	sites   []Site
}

// Compile compiles a chunk of a mod's.
func Compile(m *vm.Machine, mod *vm.Mod, stmts []ast.Stmt, name string) (proto *vm.Proto, err *source.Error) {
	defer source.Catch(&err)
	main := resolve.Main(stmts)
	return newChunk(m, mod, name, resolve.Resolve(main)).compile(main), nil
}

func newChunk(m *vm.Machine, mod *vm.Mod, file string, names *resolve.Names) *chunk {
	return &chunk{machine: m, mod: mod, file: file, names: names, counters: map[*resolve.Variable]*vm.Loop{}}
}

func (c *chunk) compile(e *ast.FunctionExpr) *vm.Proto {
	variables := c.names.Functions[e]
	p := &vm.Proto{
		Params: len(variables.Params), Vararg: e.ParList.HasVargs,
		Mod: c.mod, File: c.file, Line: e.Line(), LastLine: e.LastLine(),
		Syntax: e, Names: c.names, Operands: map[int][]vm.Name{},
	}
	f := &function{
		chunk: c, proto: p, variables: variables,
		registers: map[*resolve.Variable]int{}, line: max(e.Line(), 1),
	}
	f.startTracking()
	entry := f.startMeter()
	f.emit(vm.Instruction{Op: vm.OpEnter})
	f.openScope()
	f.declare(variables.Params...)
	f.statements(e.Stmts, true)
	f.line = max(e.LastLine(), 1)
	f.emit(vm.Instruction{Op: vm.OpReturn})
	f.finishExits()
	f.finishMeters()
	p.Cost = entry.cost
	return p
}
