// Package resolve binds each name in a syntax tree to its variable, and finds which
// variables closures capture. Both of the compilers start from its result.
package resolve

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm/source"
)

const maxUpvalues = 250

// A Variable is one declaration of a local or a parameter.
type Variable struct {
	Name  string
	Owner *Function
	// Captured says that an inner function uses it.
	Captured bool
}

// A Function has the variables of one function expression.
type Function struct {
	// Params start with self in a method.
	Params []*Variable
	// Upvalues are the outer variables that it or its inner functions use, in order of first use.
	Upvalues []*Variable

	parent  *Function
	numbers map[*Variable]int
}

// Upvalue returns the position of an outer variable among the upvalues.
func (f *Function) Upvalue(v *Variable) int { return f.numbers[v] }

// Names is what every name in a chunk means.
type Names struct {
	// Uses lacks the globals.
	Uses map[*ast.IdentExpr]*Variable
	// Declared has the variables of each local and for statement.
	Declared  map[ast.Stmt][]*Variable
	Functions map[*ast.FunctionExpr]*Function
	// Globals has those that are named.
	Globals map[string]bool
	// Assigned has the globals that are assigned to, by name or through _G.
	Assigned []string
}

type resolver struct {
	*Names
	function *Function
	// visible has the variables of each name that are in scope, innermost last.
	visible map[string][]*Variable
	scope   []*Variable
}

// Main wraps a chunk as the function that it is.
func Main(chunk []ast.Stmt) *ast.FunctionExpr {
	main := &ast.FunctionExpr{ParList: &ast.ParList{HasVargs: true}, Stmts: chunk}
	if len(chunk) > 0 {
		last := chunk[len(chunk)-1]
		main.SetLastLine(max(last.Line(), last.LastLine()))
	}
	return main
}

// Resolve binds the names in a function, for which any outer name is a global. It fails
// as source.Fail does.
func Resolve(main *ast.FunctionExpr) *Names {
	r := &resolver{
		Names: &Names{
			Uses:      map[*ast.IdentExpr]*Variable{},
			Declared:  map[ast.Stmt][]*Variable{},
			Functions: map[*ast.FunctionExpr]*Function{},
			Globals:   map[string]bool{},
		},
		visible: map[string][]*Variable{},
	}
	r.body(main, false)
	return r.Names
}

func (r *resolver) declare(names ...string) []*Variable {
	variables := make([]*Variable, len(names))
	for i, name := range names {
		variables[i] = &Variable{Name: name, Owner: r.function}
		r.visible[name] = append(r.visible[name], variables[i])
	}
	r.scope = append(r.scope, variables...)
	return variables
}

// closeScope hides the variables that were declared since the scope had this length.
func (r *resolver) closeScope(length int) {
	for _, v := range r.scope[length:] {
		r.visible[v.Name] = r.visible[v.Name][:len(r.visible[v.Name])-1]
	}
	r.scope = r.scope[:length]
}

func (r *resolver) use(e *ast.IdentExpr) {
	visible := r.visible[e.Value]
	if len(visible) == 0 {
		r.Globals[e.Value] = true
		return
	}
	v := visible[len(visible)-1]
	r.Uses[e] = v
	for f := r.function; f != v.Owner; f = f.parent {
		if _, known := f.numbers[v]; known {
			return
		}
		if len(f.Upvalues) == maxUpvalues {
			source.Fail(e.Line(), "function uses more than %d outer locals; gather some in a table", maxUpvalues)
		}
		v.Captured = true
		f.numbers[v] = len(f.Upvalues)
		f.Upvalues = append(f.Upvalues, v)
	}
}

// assign notes the globals among some targets that have been resolved.
func (r *resolver) assign(targets ...ast.Expr) {
	for _, target := range targets {
		switch e := target.(type) {
		case *ast.IdentExpr:
			if r.Uses[e] == nil {
				r.Assigned = append(r.Assigned, e.Value)
			}
		case *ast.AttrGetExpr:
			table, _ := e.Object.(*ast.IdentExpr)
			if key, ok := e.Key.(*ast.StringExpr); ok && table != nil && table.Value == "_G" {
				r.Assigned = append(r.Assigned, key.Value)
			}
		}
	}
}

func (r *resolver) body(e *ast.FunctionExpr, method bool) {
	defer r.closeScope(len(r.scope))
	f := &Function{parent: r.function, numbers: map[*Variable]int{}}
	r.Functions[e] = f
	r.function = f
	if method {
		f.Params = r.declare("self")
	}
	f.Params = append(f.Params, r.declare(e.ParList.Names...)...)
	r.block(e.Stmts)
	r.function = f.parent
}

func (r *resolver) block(stmts []ast.Stmt, after ...ast.Expr) {
	outer := len(r.scope)
	for _, stmt := range stmts {
		r.statement(stmt)
	}
	r.expressions(after...)
	r.closeScope(outer)
}

func (r *resolver) loop(stmt ast.Stmt, names []string, body []ast.Stmt) {
	outer := len(r.scope)
	r.Declared[stmt] = r.declare(names...)
	r.block(body)
	r.closeScope(outer)
}

func (r *resolver) statement(stmt ast.Stmt) {
	switch s := stmt.(type) {
	case *ast.LocalAssignStmt:
		r.expressions(s.Exprs...)
		r.Declared[s] = r.declare(s.Names...)
	case *ast.AssignStmt:
		r.expressions(s.Lhs...)
		r.expressions(s.Rhs...)
		r.assign(s.Lhs...)
	case *ast.FuncDefStmt:
		r.expressions(s.Name.Func, s.Name.Receiver)
		r.assign(s.Name.Func)
		r.body(s.Func, s.Name.Func == nil)
	case *ast.FuncCallStmt:
		r.expressions(s.Expr)
	case *ast.ReturnStmt:
		r.expressions(s.Exprs...)
	case *ast.DoBlockStmt:
		r.block(s.Stmts)
	case *ast.IfStmt:
		r.expressions(s.Condition)
		r.block(s.Then)
		r.block(s.Else)
	case *ast.WhileStmt:
		r.expressions(s.Condition)
		r.block(s.Stmts)
	case *ast.RepeatStmt:
		r.block(s.Stmts, s.Condition) // which sees the body's locals
	case *ast.NumberForStmt:
		r.expressions(s.Init, s.Limit, s.Step)
		r.loop(s, []string{s.Name}, s.Stmts)
	case *ast.GenericForStmt:
		r.expressions(s.Exprs...)
		r.loop(s, s.Names, s.Stmts)
	}
}

// expressions passes over those that are nil.
func (r *resolver) expressions(list ...ast.Expr) {
	for _, expr := range list {
		switch e := expr.(type) {
		case *ast.IdentExpr:
			r.use(e)
		case *ast.FunctionExpr:
			r.body(e, false)
		case *ast.AttrGetExpr:
			r.expressions(e.Object, e.Key)
		case *ast.FuncCallExpr:
			r.expressions(e.Func, e.Receiver)
			r.expressions(e.Args...)
		case *ast.TableExpr:
			for _, field := range e.Fields {
				r.expressions(field.Key, field.Value)
			}
		case *ast.ArithmeticOpExpr:
			r.expressions(e.Lhs, e.Rhs)
		case *ast.StringConcatOpExpr:
			r.expressions(e.Lhs, e.Rhs)
		case *ast.RelationalOpExpr:
			r.expressions(e.Lhs, e.Rhs)
		case *ast.LogicalOpExpr:
			r.expressions(e.Lhs, e.Rhs)
		case *ast.UnaryMinusOpExpr:
			r.expressions(e.Expr)
		case *ast.UnaryNotOpExpr:
			r.expressions(e.Expr)
		case *ast.UnaryLenOpExpr:
			r.expressions(e.Expr)
		}
	}
}
