package codegen

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm"
)

// loop compiles any loop, in a scope that holds its hidden locals and the label for break.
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

// jumpBack ends a turn of a loop, and pays for it.
func (f *function) jumpBack(i vm.Instruction, turn *meter, top int) {
	f.meter = turn
	turn.pc = f.emit(i)
	f.aim(top, turn.pc)
}

func (f *function) whileLoop(s *ast.WhileStmt) {
	top, turn := f.pc(), f.startMeter()
	done := f.jumpIf(s.Condition, false)
	f.block(s.Stmts)
	f.at(s)
	f.jumpBack(vm.Instruction{Op: vm.OpLoop}, turn, top)
	f.land(done...)
}

func (f *function) repeatLoop(s *ast.RepeatStmt) {
	top, turn := f.pc(), f.startMeter()
	f.openScope()
	f.statements(s.Stmts, false)
	done := f.jumpIf(s.Condition, true)
	f.jumpBack(vm.Instruction{Op: vm.OpLoop}, turn, top)
	f.land(done...)
	f.closeScope()
}

// body compiles a for loop's body, with fresh variables.
func (f *function) body(s ast.Stmt, stmts []ast.Stmt) (top int, turn *meter) {
	top, turn = f.pc(), f.startMeter()
	f.openScope()
	f.declare(f.names.Declared[s]...)
	f.block(stmts)
	f.closeScope()
	f.at(s)
	return top, turn
}

func (f *function) numericLoop(s *ast.NumberForStmt) {
	step := s.Step
	if step == nil {
		step = &Constant{Value: vm.Int(1)}
	}
	base := f.push(s.Init)
	f.push(s.Limit)
	f.push(step)
	f.declareHidden(3)
	f.tracker.holdLoopState(base, s)
	f.at(s)
	done := f.emitAB(vm.OpForStart, base, 0)
	next, loop := vm.Instruction{Op: vm.OpFor, A: vm.Register(base)}, f.newLoop(s)
	if by, _ := f.literal(step); by.Float() > 0 {
		next.Op, next.K = vm.OpForUp, by
	}
	if next.K.Float() == 1 {
		next.K = loop.Operand()
		f.counters[f.names.Declared[s][0]] = loop
	}
	top, turn := f.body(s, s.Stmts)
	loop.Step = f.pc()
	f.jumpBack(next, turn, top)
	f.land(done)
}

func (f *function) genericLoop(s *ast.GenericForStmt) {
	base := f.free
	f.values(s.Exprs, 3)
	f.declareHidden(vm.ForVariables)
	f.tracker.holdLoopState(base, s)
	f.need(f.free + 3) // for calling the iterator
	f.at(s)
	first := f.emitAB(vm.OpIterateStart, base, 0)
	top, turn := f.body(s, s.Stmts)
	f.land(first)
	f.jumpBack(vm.Instruction{Op: vm.OpIterate, A: vm.Register(base), B: uint16(len(s.Names)), K: f.newLoop(s).Operand()}, turn, top)
	f.aim(top, f.emitAB(vm.OpIterated, base, 0))
}

func (f *function) newLoop(s ast.Stmt) *vm.Loop { return &vm.Loop{Syntax: s, Registers: f.registers} }

// subscript returns the K of the instruction that reads e, which tells if the key is a loop's counter.
func (f *function) subscript(e *ast.AttrGetExpr) vm.Value {
	key, _ := e.Key.(*ast.IdentExpr)
	if v := f.names.Uses[key]; f.counters[v] != nil && v.Owner == f.variables {
		return (&vm.Subscript{Loop: f.counters[v], Object: e.Object}).Operand()
	}
	return vm.Nil
}
