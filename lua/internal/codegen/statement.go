package codegen

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// block compiles statements in a scope of their own.
func (f *function) block(stmts []ast.Stmt) {
	meter := f.meter
	f.openScope()
	f.statements(stmts, true)
	f.closeScope()
	f.meter = meter
}

// statements compiles a list. If the scope ends with it, a label at its end is
// outside the scope of the locals, so that "goto continue" may pass them.
func (f *function) statements(stmts []ast.Stmt, endsScope bool) {
	end := len(stmts)
	for endsScope && end > 0 && isLabel(stmts[end-1]) {
		end--
	}
	for i, stmt := range stmts {
		f.at(stmt)
		if l, ok := stmt.(*ast.LabelStmt); ok {
			locals := len(f.locals)
			if i >= end {
				locals = f.scope.base
			}
			f.label(l.Name, locals)
			f.startMeter()
			continue
		}
		if *f.meter >= meterSpan {
			f.startMeter()
		}
		f.statement(stmt)
		f.free = len(f.locals)
	}
}

func isLabel(stmt ast.Stmt) bool {
	_, ok := stmt.(*ast.LabelStmt)
	return ok
}

func (f *function) statement(stmt ast.Stmt) {
	switch s := stmt.(type) {
	case *ast.LocalAssignStmt:
		f.values(s.Exprs, len(s.Names))
		f.declare(s.Names...)
	case *ast.AssignStmt:
		f.assign(s)
	case *ast.FuncDefStmt:
		f.define(s)
	case *ast.FuncCallStmt:
		f.call(s.Expr.(*ast.FuncCallExpr), lua.OP_CALL, 0)
	case *ast.ReturnStmt:
		f.returnValues(s.Exprs)
	case *ast.DoBlockStmt:
		f.block(s.Stmts)
	case *ast.IfStmt:
		f.branch(s)
	case *ast.BreakStmt:
		f.exit(breakLabel)
	case *ast.GotoStmt:
		f.exit(s.Label)
	default:
		f.loop(stmt)
	}
}

func (f *function) branch(s *ast.IfStmt) {
	otherwise := f.jumpIf(s.Condition, false)
	f.block(s.Then)
	if len(s.Else) > 0 {
		done := f.jump()
		f.land(otherwise...)
		f.block(s.Else)
		otherwise = []int{done}
	}
	f.land(otherwise...)
}

func (f *function) returnValues(values []ast.Expr) {
	if len(values) == 1 {
		if call, ok := values[0].(*ast.FuncCallExpr); ok && !call.AdjustRet {
			f.emit(lua.OP_RETURN, f.call(call, lua.OP_TAILCALL, lua.MultRet), 0, 0)
			return
		}
		if !isOpen(values[0]) {
			f.emit(lua.OP_RETURN, f.inRegister(values[0]), 2, 0)
			return
		}
	}
	first := f.free
	f.emit(lua.OP_RETURN, first, f.openValues(values)+1, 0)
}

// A place is a target of assignment whose table and key have been evaluated.
type place struct {
	target      ast.Expr
	object, key Operand
}

func (f *function) assign(s *ast.AssignStmt) {
	if len(s.Lhs) == 1 && len(s.Rhs) == 1 {
		if r, ok := f.localRegister(s.Lhs[0]); ok {
			f.overwrite(s.Rhs[0], r)
		} else {
			f.store(f.place(s.Lhs[0], f.operand), f.operand(s.Rhs[0]))
		}
		return
	}
	f.free = f.reserve(len(s.Lhs)) // refuses too many targets before any work on them
	// A table or key is copied only if this statement also assigns its local.
	stable := func(e ast.Expr) Operand {
		if variable, ok := e.(*ast.IdentExpr); ok && assigns(s, variable.Value) {
			return Operand{Register: f.push(e)}
		}
		return f.operand(e)
	}
	places := make([]place, len(s.Lhs))
	for i, target := range s.Lhs {
		places[i] = f.place(target, stable)
	}
	first := f.free
	f.values(s.Rhs, len(places))
	for i, p := range slices.Backward(places) {
		f.store(p, Operand{Register: first + i})
	}
}

func assigns(s *ast.AssignStmt, name string) bool {
	return slices.ContainsFunc(s.Lhs, func(target ast.Expr) bool {
		variable, ok := target.(*ast.IdentExpr)
		return ok && variable.Value == name
	})
}

// overwrite assigns to a local. Forms that build their value in steps would
// destroy the old one while it may still be read, so they work elsewhere.
func (f *function) overwrite(e ast.Expr, r int) {
	switch e.(type) {
	case *ast.LogicalOpExpr, *ast.TableExpr:
		f.move(r, f.push(e))
	default:
		f.into(e, r)
	}
}

func (f *function) place(target ast.Expr, evaluate func(ast.Expr) Operand) place {
	if field, ok := target.(*ast.AttrGetExpr); ok {
		return place{target, evaluate(field.Object), evaluate(field.Key)}
	}
	return place{target: target}
}

func (f *function) store(p place, value Operand) {
	f.at(p.target)
	if field, ok := p.target.(*ast.AttrGetExpr); ok {
		code := SetIndex
		if isString(p.key) {
			code = SetField
		}
		f.op(Op{Code: code, B: p.object, C: p.key, D: value}, f.nameOf(field.Object))
		return
	}
	name := p.target.(*ast.IdentExpr).Value
	switch kind, index := f.resolve(name); kind {
	case "local":
		f.move(index, f.register(value))
	case "upvalue":
		f.emit(lua.OP_SETUPVAL, f.register(value), index, 0)
	default:
		f.op(Op{Code: SetGlobal, C: text(name), D: value})
	}
}

func (f *function) define(s *ast.FuncDefStmt) {
	target := s.Name.Func
	if target == nil {
		target = &ast.AttrGetExpr{Object: s.Name.Receiver, Key: &ast.StringExpr{Value: s.Name.Method}}
	}
	p := f.place(target, f.operand)
	r := f.reserve(1)
	f.closure(s.Func, s.Name.Func == nil, r)
	f.store(p, Operand{Register: r})
}
