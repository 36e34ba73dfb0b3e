package codegen

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// loop compiles any loop, in a scope that holds its hidden locals and the label
// for break. Each turn passes a Meter.
func (f *function) loop(stmt ast.Stmt) {
	meter := f.meter
	f.openScope()
	switch s := stmt.(type) {
	case *ast.WhileStmt:
		f.whileLoop(s)
	case *ast.RepeatStmt:
		f.repeatLoop(s)
	case *ast.NumberForStmt:
		f.numericLoop(s)
	case *ast.GenericForStmt:
		f.genericLoop(s)
	default:
		f.fail("cannot compile a %T", stmt)
	}
	f.label(breakLabel, f.scope.base)
	f.closeScope()
	f.meter = meter
}

func (f *function) whileLoop(s *ast.WhileStmt) {
	top := f.pc()
	f.startMeter()
	done := f.jumpIf(s.Condition, false)
	f.block(s.Stmts)
	f.aim(top, f.jump())
	f.land(done...)
}

func (f *function) repeatLoop(s *ast.RepeatStmt) {
	top := f.pc()
	f.startMeter()
	f.openScope()
	f.statements(s.Stmts, false)
	again := f.jumpIf(s.Condition, false)
	if anyCaptured(f.locals[f.scope.base:]) {
		done := f.jump()
		f.land(again...)
		f.closeLocals()
		again = []int{f.jump()}
		f.land(done)
	}
	f.aim(top, again...)
	f.closeScope()
}

// body compiles a for loop's body with fresh variables, and returns its start.
func (f *function) body(s ast.Stmt, variables []string, stmts []ast.Stmt) (top int) {
	top = f.pc()
	f.openScope()
	f.declare(variables...)
	f.startMeter()
	f.block(stmts)
	f.closeScope()
	f.at(s)
	return top
}

var loopState = []string{"(for 1)", "(for 2)", "(for 3)"}

func (f *function) numericLoop(s *ast.NumberForStmt) {
	step := s.Step
	if step == nil {
		step = &Constant{Value: lua.LNumber(1)}
	}
	base := f.push(s.Init)
	f.push(s.Limit)
	f.push(step)
	f.declare(loopState...)
	f.at(s)
	f.op(Op{Code: ForStart, A: base})
	done := f.jump()
	top := f.body(s, []string{s.Name}, s.Stmts)
	f.emit(lua.OP_FORLOOP, base, 0, 0)
	f.aim(top, f.pc()-1)
	f.land(done)
}

func (f *function) genericLoop(s *ast.GenericForStmt) {
	base := f.free
	f.values(s.Exprs, len(loopState))
	f.declare(loopState...)
	f.at(s)
	first := f.jump()
	top := f.body(s, s.Names, s.Stmts)
	f.land(first)
	f.op(Op{Code: Iterate, A: base, N: len(s.Names)})
	f.aim(top, f.jump())
}
