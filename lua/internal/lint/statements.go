package lint

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/engine/ecs"
)

// meaning is what is known of an expression's value. The zero meaning is nothing.
type meaning struct {
	path   string // a global and the fields under it, as in "umg.graphics"
	entity bool
	group  bool
	// component is set for one that is read from an entity, or, with guess, from
	// something that may be an entity.
	component *ecs.Component
	guess     bool
	// absent marks a value that this game lacks, or a test that depends on one.
	absent bool
}

type local struct {
	name string
	meaning
}

func (f *file) declare(name string, m meaning) {
	if f.defined[definition{reassigned, f.name, name}] {
		m = meaning{}
	}
	f.locals = append(f.locals, local{name, m})
}

func (f *file) local(name string) (meaning, bool) {
	for _, l := range slices.Backward(f.locals) {
		if l.name == name {
			return l.meaning, true
		}
	}
	return meaning{}, false
}

// scoped forgets the locals that walk declares.
func (f *file) scoped(walk func()) {
	depth, quiet := len(f.locals), f.quiet
	walk()
	f.locals, f.quiet = f.locals[:depth], quiet
}

func (f *file) block(body []ast.Stmt) { f.scoped(func() { f.statements(body) }) }

func (f *file) statements(body []ast.Stmt) {
	for _, s := range body {
		f.statement(s)
	}
}

func (f *file) statement(statement ast.Stmt) {
	switch s := statement.(type) {
	case *ast.LocalAssignStmt:
		values := f.expressions(s.Exprs)
		for i, name := range s.Names {
			f.declare(name, nth(values, i))
		}
	case *ast.AssignStmt:
		f.expressions(s.Rhs)
		for i, target := range s.Lhs {
			f.assign(target, nth(s.Rhs, i))
		}
	case *ast.FuncDefStmt:
		f.functionStatement(s)
	case *ast.FuncCallStmt:
		f.expression(s.Expr)
	case *ast.ReturnStmt:
		f.expressions(s.Exprs)
	case *ast.DoBlockStmt:
		f.block(s.Stmts)
	case *ast.IfStmt:
		f.branch(s)
	case *ast.WhileStmt:
		f.quietly(f.test(s.Condition).absent, func() { f.block(s.Stmts) })
	case *ast.RepeatStmt:
		f.scoped(func() {
			f.statements(s.Stmts)
			f.test(s.Condition)
		})
	case *ast.NumberForStmt:
		f.expressions([]ast.Expr{s.Init, s.Limit, s.Step})
		f.body([]string{s.Name}, nil, s.Stmts)
	case *ast.GenericForStmt:
		f.body(s.Names, f.loopValues(s.Exprs), s.Stmts)
	}
}

func nth[T any](list []T, i int) (value T) {
	if i < len(list) {
		return list[i]
	}
	return value
}

// body walks a function or a loop, whose variables have these meanings.
func (f *file) body(names []string, values []meaning, body []ast.Stmt) {
	f.scoped(func() {
		for i, name := range names {
			f.declare(name, nth(values, i))
		}
		f.statements(body)
	})
}

func (f *file) functionStatement(s *ast.FuncDefStmt) {
	names := s.Func.ParList.Names
	if s.Name.Func != nil {
		f.assign(s.Name.Func, nil)
	} else {
		f.noteAssigned(member(f.expression(s.Name.Receiver).path, s.Name.Method))
		names = append([]string{"self"}, names...)
	}
	f.body(names, nil, s.Func.Stmts)
}

// branch is quiet about code that runs only if something absent is there. After
// `if not client then return end`, that is the rest of the block.
func (f *file) branch(s *ast.IfStmt) {
	condition := f.test(s.Condition)
	f.quietly(condition.absent, func() { f.block(s.Then) })
	f.quietly(condition.absent || f.isCertain(condition), func() { f.block(s.Else) })
	if len(s.Then) > 0 && (condition.absent || condition.path == "server") {
		_, returns := s.Then[len(s.Then)-1].(*ast.ReturnStmt)
		f.quiet = f.quiet || returns
	}
}

func (f *file) loopValues(exprs []ast.Expr) []meaning {
	if call, ok := exprs[0].(*ast.FuncCallExpr); ok && len(exprs) == 1 && len(call.Args) == 1 {
		if name, ok := call.Func.(*ast.IdentExpr); ok && name.Value == "ipairs" {
			return []meaning{{}, {entity: f.expression(call.Args[0]).group}}
		}
	}
	return []meaning{{entity: f.expressions(exprs)[0].group}}
}

// assign looks at the target of an assignment, whose value has been walked.
func (f *file) assign(target ast.Expr, value ast.Expr) {
	switch t := target.(type) {
	case *ast.IdentExpr:
		if _, isLocal := f.local(t.Value); isLocal {
			f.defined[definition{reassigned, f.name, t.Value}] = true
		} else {
			f.noteAssigned(t.Value)
		}
	case *ast.AttrGetExpr:
		object := f.expression(t.Object)
		f.expression(t.Key)
		key, named := literal(t.Key)
		switch {
		case !named:
			f.noteAssigned(member(object.path, anyMember))
		case object.entity:
			f.componentValue(t, key, value, true)
		case object.component != nil:
			if field := f.recordField(t, object, key); field != nil && !object.guess {
				f.value(field, object.component.Name()+"."+key, value, true)
			}
		default:
			f.noteAssigned(member(object.path, key))
		}
	}
}
