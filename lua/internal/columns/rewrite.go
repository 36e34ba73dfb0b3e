package columns

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm"
)

// The arguments of [loop.enter]. The outer locals that the body reads follow them.
const (
	argGlobals = iota + 1
	argResume
	argIterator
	argState
	argControl
	argLocals
)

// rewrite makes a loop take turns with its compiled form:
//
//	do
//	    local iterator, state, control = EXPRESSION
//	    local resume
//	    repeat
//	        local done, f, s, c, next = enter(GLOBALS, resume, iterator, state, control, OUTER LOCALS)
//	        resume = next
//	        if not done then for NAMES in f, s, c do BODY end end
//	    until not resume
//	end
//
// The outer locals are passed anew each turn, as the interpreter may have run
// anything meanwhile, through a metamethod or a projection.
func (l *loop) rewrite(stmt *ast.GenericForStmt) ast.Stmt {
	at := writer(stmt.Line())
	start, turn := []string{"(iterator)", "(state)", "(control)"}, []string{"(f)", "(s)", "(c)"}
	const resume, done, next = "(resume)", "(done)", "(next)"

	head := place(at, &ast.LocalAssignStmt{Names: start, Exprs: stmt.Exprs})
	stmt.Exprs = at.names(turn...)
	arguments := append([]ast.Expr{place(at, vm.Environment())}, at.names(slices.Concat([]string{resume}, start, l.body.outerLocals)...)...)
	return place(at, &ast.DoBlockStmt{Stmts: []ast.Stmt{
		head,
		place(at, &ast.LocalAssignStmt{Names: []string{resume}}),
		place(at, &ast.RepeatStmt{
			Stmts: []ast.Stmt{
				place(at, &ast.LocalAssignStmt{Names: slices.Concat([]string{done}, turn, []string{next}), Exprs: []ast.Expr{at.call(l.enter, arguments...)}}),
				place(at, &ast.AssignStmt{Lhs: at.names(resume), Rhs: at.names(next)}),
				place(at, &ast.IfStmt{Condition: place(at, &ast.UnaryNotOpExpr{Expr: at.name(done)}), Then: []ast.Stmt{stmt}}),
			},
			Condition: place(at, &ast.UnaryNotOpExpr{Expr: at.name(resume)}),
		}),
	}})
}

// reveal returns a statement that shows the compiler what a variable holds.
func reveal(v *variable, line int) ast.Stmt {
	at := writer(line)
	return place(at, &ast.FuncCallStmt{Expr: at.call(func(L *lua.LState) int {
		v.first = L.Get(1)
		return 0
	}, at.name(v.name))})
}

// writer makes syntax that seems to stand on one line.
type writer int

func place[T ast.PositionHolder](at writer, node T) T {
	node.SetLine(int(at))
	node.SetLastLine(int(at))
	return node
}

func (at writer) name(name string) ast.Expr { return place(at, &ast.IdentExpr{Value: name}) }

func (at writer) names(names ...string) []ast.Expr {
	exprs := make([]ast.Expr, len(names))
	for i, name := range names {
		exprs[i] = at.name(name)
	}
	return exprs
}

func (at writer) call(fn lua.LGFunction, arguments ...ast.Expr) ast.Expr {
	return place(at, &ast.FuncCallExpr{Func: place(at, vm.Constant(goFunction(fn))), Args: arguments})
}

func goFunction(fn lua.LGFunction) *lua.LFunction { return &lua.LFunction{IsG: true, GFunction: fn} }
