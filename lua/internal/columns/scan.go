package columns

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm/sandbox"
)

// Transform is the sandbox.Options.Transform that compiles a chunk's loops.
func (c *Compiler) Transform(sandbox *sandbox.Sandbox, file string, chunk []ast.Stmt) []ast.Stmt {
	if !c.sandboxes[sandbox] { // none of its code has run yet
		c.sandboxes[sandbox] = true
		c.learnBuiltins(sandbox.Globals)
	}
	s := scanner{compiler: c, sandbox: sandbox, file: file, scope: scope{globals: map[string]*variable{}}}
	declared := make([][]*variable, len(chunk))
	for i := range chunk {
		before := len(s.locals)
		chunk[i] = s.statement(chunk[i])
		declared[i] = s.locals[before:]
	}
	var out []ast.Stmt
	for i, stmt := range chunk {
		out = append(out, stmt)
		for _, v := range declared[i] {
			if v.walked {
				out = append(out, reveal(v, stmt.Line()))
			}
		}
	}
	return out
}

// scanner finds the loops in a file, keeping track of its variables.
type scanner struct {
	scope
	compiler *Compiler
	sandbox  *sandbox.Sandbox
	file     string
}

// block scans statements in a scope that starts with names, and then any
// expressions that can still see its locals.
func (s *scanner) block(stmts []ast.Stmt, names []string, after ...ast.Expr) {
	outer := len(s.locals)
	for _, name := range names {
		s.declare(name)
	}
	for i := range stmts {
		stmts[i] = s.statement(stmts[i])
	}
	s.expressions(after...)
	s.locals = s.locals[:outer]
}

func (s *scanner) functionBody(stmts []ast.Stmt, parameters []string) {
	outer := s.function
	s.function = len(s.locals)
	s.block(stmts, parameters)
	s.function = outer
}

// statement returns the statement to compile in place of stmt.
func (s *scanner) statement(stmt ast.Stmt) ast.Stmt {
	switch stmt := stmt.(type) {
	case *ast.LocalAssignStmt:
		s.expressions(stmt.Exprs...)
		values := s.paths(stmt.Exprs, len(stmt.Names))
		for i, name := range stmt.Names {
			(&path{root: s.declare(name)}).assign(values[i])
		}
	case *ast.AssignStmt:
		s.expressions(slices.Concat(stmt.Lhs, stmt.Rhs)...)
		for i, value := range s.paths(stmt.Rhs, len(stmt.Lhs)) {
			s.pathOf(stmt.Lhs[i]).assign(value)
		}
	case *ast.FuncCallStmt:
		s.expressions(stmt.Expr)
	case *ast.ReturnStmt:
		s.expressions(stmt.Exprs...)
	case *ast.DoBlockStmt:
		s.block(stmt.Stmts, nil)
	case *ast.WhileStmt:
		s.expressions(stmt.Condition)
		s.block(stmt.Stmts, nil)
	case *ast.RepeatStmt:
		s.block(stmt.Stmts, nil, stmt.Condition)
	case *ast.IfStmt:
		s.expressions(stmt.Condition)
		s.block(stmt.Then, nil)
		s.block(stmt.Else, nil)
	case *ast.NumberForStmt:
		s.expressions(stmt.Init, stmt.Limit, stmt.Step)
		s.block(stmt.Stmts, []string{stmt.Name})
	case *ast.FuncDefStmt:
		names := stmt.Func.ParList.Names
		if stmt.Name.Func == nil {
			names = append([]string{"self"}, names...)
		}
		s.functionBody(stmt.Func.Stmts, names)
	case *ast.GenericForStmt:
		s.expressions(stmt.Exprs...)
		return s.loop(stmt)
	}
	return stmt
}

// paths returns the paths of the first count expressions, with nil for the rest.
func (s *scanner) paths(exprs []ast.Expr, count int) []*path {
	paths := make([]*path, count)
	for i := range min(count, len(exprs)) {
		paths[i] = s.pathOf(exprs[i])
	}
	return paths
}

// expressions looks for the functions in exprs.
func (s *scanner) expressions(exprs ...ast.Expr) {
	for _, e := range exprs {
		switch e := e.(type) {
		case *ast.FunctionExpr:
			s.functionBody(e.Stmts, e.ParList.Names)
		case *ast.AttrGetExpr:
			s.expressions(e.Object, e.Key)
		case *ast.TableExpr:
			for _, field := range e.Fields {
				s.expressions(field.Key, field.Value)
			}
		case *ast.FuncCallExpr:
			s.expressions(e.Func, e.Receiver)
			s.expressions(e.Args...)
		default:
			if _, operands := operatorOf(e); operands != nil {
				s.expressions(operands...)
			}
		}
	}
}

// operatorOf takes an operator apart. It gives no operands for anything else.
func operatorOf(e ast.Expr) (operator string, operands []ast.Expr) {
	switch e := e.(type) {
	case *ast.LogicalOpExpr:
		return e.Operator, []ast.Expr{e.Lhs, e.Rhs}
	case *ast.RelationalOpExpr:
		return e.Operator, []ast.Expr{e.Lhs, e.Rhs}
	case *ast.ArithmeticOpExpr:
		return e.Operator, []ast.Expr{e.Lhs, e.Rhs}
	case *ast.StringConcatOpExpr:
		return "..", []ast.Expr{e.Lhs, e.Rhs}
	case *ast.UnaryMinusOpExpr:
		return "negate", []ast.Expr{e.Expr}
	case *ast.UnaryNotOpExpr:
		return "not", []ast.Expr{e.Expr}
	case *ast.UnaryLenOpExpr:
		return "#", []ast.Expr{e.Expr}
	}
	return "", nil
}

// maxLoops bounds what a mod that keeps calling loadstring can leave behind.
const maxLoops = 20_000

// loop records a generic for that might be over a group, and compiles it if it can.
func (s *scanner) loop(stmt *ast.GenericForStmt) ast.Stmt {
	c := s.compiler
	subject, indexed := s.subjectOf(stmt)
	if subject == nil || len(c.records) >= maxLoops {
		s.block(stmt.Stmts, stmt.Names)
		return stmt
	}
	l := &loop{compiler: c, record: &record{globals: s.sandbox.Globals, subject: s.pathOf(subject)}}
	l.Origin = ecs.Origin{Mod: s.sandbox.Name, File: s.file, Line: stmt.Line()}
	c.records = append(c.records, l.record)
	if l.subject != nil {
		l.subject.root.walked = true
	}
	if l.body, l.Refusal = translate(stmt, indexed, &s.scope); l.Refusal != nil {
		s.block(stmt.Stmts, stmt.Names)
		return stmt
	}
	l.inputs = map[source]*input{}
	return l.rewrite(stmt)
}

// subjectOf returns what a loop walks, or nil if that is surely no group.
func (s *scanner) subjectOf(stmt *ast.GenericForStmt) (subject ast.Expr, indexed bool) {
	if len(stmt.Exprs) != 1 {
		return nil, false
	}
	call, isCall := stmt.Exprs[0].(*ast.FuncCallExpr)
	switch {
	case isCall && call.Method == "ipairs":
		return call.Receiver, true
	case isCall && len(call.Args) == 1 && slices.Contains([]string{"ipairs", "pairs"}, s.pathOf(call.Func).meaning()):
		return call.Args[0], true
	case len(stmt.Names) == 1:
		return stmt.Exprs[0], false
	}
	return nil, false
}
