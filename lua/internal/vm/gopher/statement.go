package gopher

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/codegen"
	"github.com/umg/umg/lua/internal/vm/resolve"
)

func (f *function) block(stmts []ast.Stmt) {
	outer := f.free
	f.emit("do")
	f.statements(stmts)
	f.emit("end")
	f.free = outer
}

func (f *function) statements(stmts []ast.Stmt) {
	for _, stmt := range stmts {
		f.at(stmt)
		first := f.free
		if s, ok := stmt.(*ast.LocalAssignStmt); ok {
			f.values(s.Exprs, len(s.Names))
			f.declare(first, f.names.Declared[s])
		} else {
			f.statement(stmt)
			f.free = first
		}
	}
}

func (f *function) statement(stmt ast.Stmt) {
	switch s := stmt.(type) {
	case *ast.AssignStmt:
		f.assign(s.Lhs, s.Rhs)
	case *ast.FuncDefStmt:
		f.assign([]ast.Expr{codegen.DefinedBy(s)}, []ast.Expr{s.Func})
	case *ast.FuncCallStmt:
		f.expression(s.Expr)
	case *ast.ReturnStmt:
		f.leave(s.Exprs)
	case *ast.DoBlockStmt:
		f.block(s.Stmts)
	case *ast.IfStmt:
		f.emit("if %v then", f.condition(s.Condition))
		f.block(s.Then)
		f.emit("else")
		f.block(s.Else)
		f.emit("end")
	case *ast.BreakStmt:
		f.emit("do break end")
	case *ast.GotoStmt:
		f.emit("goto label%x", s.Label)
	case *ast.LabelStmt:
		f.emit("::label%x::", s.Name)
		f.meter()
	case *ast.WhileStmt:
		f.loop(func() {
			f.emit("if not %v then break end", f.condition(s.Condition))
			f.block(s.Stmts)
		})
	case *ast.RepeatStmt:
		f.loop(func() {
			f.statements(s.Stmts)
			f.emit("if %v then break end", f.condition(s.Condition))
		})
	case *ast.NumberForStmt:
		f.numericLoop(s)
	case *ast.GenericForStmt:
		f.genericLoop(s)
	}
}

// condition evaluates e into a slot that must be tested at once.
func (f *function) condition(e ast.Expr) slot {
	f.free = f.expression(e)
	return f.free
}

func (f *function) loop(turn func()) {
	f.emit("while true do")
	f.meter()
	turn()
	f.emit("end")
}

func (f *function) numericLoop(s *ast.NumberForStmt) {
	index, limit, step := f.expression(s.Init), f.expression(s.Limit), f.free
	if s.Step == nil {
		f.constant(vm.Int(1))
	} else {
		f.expression(s.Step)
	}
	f.at(s)
	f.perform(site{}, (*activation).startFor, index, limit, step)
	f.free = index
	f.spread(0, 3)
	f.emit("while %s do", f.operation(site{}, (*activation).startFor, index, limit, step))
	f.declare(f.put(f.free, index), f.names.Declared[s])
	f.block(s.Stmts)
	f.at(s)
	f.compute("+", site{}, index, step)
	f.emit("%v = result end", index)
}

func (f *function) genericLoop(s *ast.GenericForStmt) {
	iterator := f.free
	f.values(s.Exprs, 3)
	control := iterator + 2
	f.at(s)
	f.loop(func() {
		first := f.push(site{op: vm.OpIterate}, (*activation).iterate, f.span(iterator)...)
		f.emit("if %v == nil then break end %v = %[1]v", first, control)
		f.emit("%v = %v", iterator+1, f.operation(site{free: true}, func(a *activation, _ []vm.Value) vm.Value { return a.loopState }))
		f.spread(1, len(s.Names))
		f.declare(first, f.names.Declared[s])
		f.block(s.Stmts)
	})
}

// leave returns values.
func (f *function) leave(values []ast.Expr) {
	if call, ok := onlyCall(values); ok {
		f.call(call, (*activation).tailCall)
	} else {
		first := f.free
		do := f.openValues(values, (*activation).setList)
		f.perform(site{}, do, f.span(first)...)
	}
	f.emit("do return end")
}

func onlyCall(values []ast.Expr) (call *ast.FuncCallExpr, ok bool) {
	if len(values) == 1 && codegen.IsOpen(values[0]) {
		call, ok = values[0].(*ast.FuncCallExpr)
	}
	return call, ok
}

// assign evaluates the tables and keys of the targets, then the values, and stores from the right.
func (f *function) assign(targets, values []ast.Expr) {
	assigned := map[*resolve.Variable]bool{}
	for _, target := range targets {
		assigned[f.local(target)] = true
	}
	stable := func(e ast.Expr) operand {
		if assigned[f.local(e)] {
			return operand{slot: f.expression(e)}
		}
		return f.operand(e)
	}
	objects, keys := make([]operand, len(targets)), make([]operand, len(targets))
	for i, target := range targets {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			objects[i] = stable(field.Object)
			keys[i] = stable(field.Key)
		}
	}
	first := f.free
	f.values(values, len(targets))
	for i, target := range slices.Backward(targets) {
		f.at(target)
		if field, ok := target.(*ast.AttrGetExpr); ok {
			f.perform(f.naming(field.Object), f.setter(field.Key), f.read(objects[i]), f.read(keys[i]), first+slot(i))
		} else {
			f.setVariable(target.(*ast.IdentExpr), first+slot(i))
		}
	}
}

// setter returns the action that takes a table, this key and a value.
func (f *function) setter(key ast.Expr) action {
	set := (*vm.Machine).SetIndex
	if isName(key) {
		set = (*vm.Machine).SetField
	}
	return func(a *activation, v []vm.Value) vm.Value {
		set(a.Machine, v[0], v[1], v[2])
		return vm.Nil
	}
}
