package codegen

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm"
)

// block compiles statements in a scope of their own.
func (f *function) block(stmts []ast.Stmt) {
	meter := f.meter
	f.openScope()
	f.statements(stmts, true)
	f.closeScope()
	f.meter = meter
}

// statements compiles a list. If the scope ends with it, a label at its end is outside
// the scope of the locals, so that "goto continue" may pass them.
func (f *function) statements(stmts []ast.Stmt, endsScope bool) {
	end := len(stmts)
	for endsScope && end > 0 && isLabel(stmts[end-1]) {
		end--
	}
	for i, stmt := range stmts {
		f.at(stmt)
		switch l, ok := stmt.(*ast.LabelStmt); {
		case ok && i >= end:
			f.label(l.Name, f.scope.base)
		case ok:
			f.label(l.Name, len(f.locals))
		default:
			f.renewMeter()
			f.statement(stmt)
			f.free = len(f.locals)
		}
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
		f.declare(f.names.Declared[s]...)
	case *ast.AssignStmt:
		f.assign(s)
	case *ast.FuncDefStmt:
		f.assignOne(DefinedBy(s), s.Func)
	case *ast.FuncCallStmt:
		f.call(s.Expr.(*ast.FuncCallExpr), vm.OpCall, 0)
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

// DefinedBy returns the place that a function statement assigns to.
func DefinedBy(s *ast.FuncDefStmt) ast.Expr {
	if s.Name.Func != nil {
		return s.Name.Func
	}
	method := &ast.AttrGetExpr{Object: s.Name.Receiver, Key: &ast.StringExpr{Value: s.Name.Method}}
	method.SetLine(s.Line())
	return method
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
