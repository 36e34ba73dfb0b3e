package columns

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/codegen"
)

// The arguments of [loop.enter]. The outer locals that the body reads follow them.
const (
	argIterator = iota + 1
	argState
	argControl
	argLocals
)

// finished is what enter gives for an iterator when nothing is left to interpret.
var finished = vm.NewUserdata(nil)

// rewrite makes a loop take turns with its compiled form:
//
//	do
//	    local iterator, state, control = EXPRESSION
//	    repeat
//	        local again
//	        if worthEntering(iterator, state) then
//	            iterator, state, control, again = enter(iterator, state, control, OUTER LOCALS)
//	        end
//	        if iterator ~= finished then
//	            for NAMES in iterator, state, control do BODY end
//	        end
//	    until not again
//	end
//
// The outer values are passed anew each turn, as the interpreter may have run
// anything meanwhile, through a metamethod or a projection.
func (l *loop) rewrite(stmt *ast.GenericForStmt) ast.Stmt {
	const iterator, state, control, again = "(iterator)", "(state)", "(control)", "(again)"
	at := writer(stmt.Line())
	head := place(at, &ast.LocalAssignStmt{Names: []string{iterator, state, control}, Exprs: stmt.Exprs})
	stmt.Exprs = at.names(iterator, state, control)

	arguments := slices.Concat(at.names(iterator, state, control), at.names(l.body.outerLocals...))
	enter := place(at, &ast.AssignStmt{Lhs: at.names(iterator, state, control, again), Rhs: []ast.Expr{at.call(l.enter, arguments...)}})
	unfinished := place(at, &ast.RelationalOpExpr{Operator: "~=", Lhs: at.name(iterator), Rhs: place(at, &codegen.Constant{Value: finished})})
	turns := place(at, &ast.RepeatStmt{
		Stmts: []ast.Stmt{
			place(at, &ast.LocalAssignStmt{Names: []string{again}}),
			place(at, &ast.IfStmt{Condition: at.call(l.worthEntering, at.names(iterator, state)...), Then: []ast.Stmt{enter}}),
			place(at, &ast.IfStmt{Condition: unfinished, Then: []ast.Stmt{stmt}}),
		},
		Condition: place(at, &ast.UnaryNotOpExpr{Expr: at.name(again)}),
	})
	return place(at, &ast.DoBlockStmt{Stmts: []ast.Stmt{head, turns}})
}

// reveal returns a statement that shows the compiler what a variable holds.
func reveal(v *variable, line int) ast.Stmt {
	at := writer(line)
	return place(at, &ast.FuncCallStmt{Expr: at.call(func(c vm.Call) int {
		v.first = c.Arg(1)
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

func (at writer) call(fn vm.Native, arguments ...ast.Expr) ast.Expr {
	return place(at, &ast.FuncCallExpr{Func: place(at, &codegen.Constant{Value: vm.NewNative("for", fn).Value()}), Args: arguments})
}
