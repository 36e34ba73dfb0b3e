package gopher

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/codegen"
)

// expression evaluates e into the first free slot, and returns that.
func (f *function) expression(expr ast.Expr) slot {
	first := f.free
	switch e := expr.(type) {
	case *ast.IdentExpr:
		f.put(first, f.variable(e))
	case *ast.FunctionExpr:
		f.put(first, f.closure(e))
	case *ast.AttrGetExpr:
		object, key := f.pair(e, e.Object, e.Key)
		f.put(first, f.operation(f.naming(e.Object), getter(e.Key), object, key))
	case *ast.ArithmeticOpExpr:
		lhs, rhs := f.pair(e, e.Lhs, e.Rhs)
		f.compute(e.Operator, f.naming(e.Lhs, e.Rhs), lhs, rhs)
		f.put(first, "result")
	case *ast.RelationalOpExpr:
		f.put(first, f.compare(e))
	case *ast.StringConcatOpExpr:
		parts := codegen.ConcatParts(e)
		f.values(parts, len(parts))
		f.at(e)
		f.put(first, f.operation(f.naming(parts...), (*activation).Concat, f.span(first)...))
	case *ast.UnaryMinusOpExpr:
		f.unary(e, e.Expr, func(a *activation, v []vm.Value) vm.Value { return a.Arithmetic(vm.OpNegate, v[0], v[0]) })
	case *ast.UnaryLenOpExpr:
		f.unary(e, e.Expr, func(a *activation, v []vm.Value) vm.Value { return a.Length(v[0]) })
	case *ast.UnaryNotOpExpr:
		f.put(first, "not "+f.expression(e.Expr).String())
	case *ast.LogicalOpExpr:
		f.emit("if %s %v then", map[string]string{"or": "not"}[e.Operator], f.condition(e.Lhs))
		f.expression(e.Rhs)
		f.emit("end")
	case *ast.TableExpr:
		f.table(e)
	case *ast.FuncCallExpr:
		f.call(e, (*activation).call)
	case *ast.Comma3Expr:
		f.push(site{}, (*activation).varargs)
	default:
		f.constant(f.literal(expr))
	}
	return first
}

func (f *function) literal(expr ast.Expr) vm.Value {
	switch e := expr.(type) {
	case *ast.TrueExpr:
		return vm.True
	case *ast.FalseExpr:
		return vm.False
	case *ast.StringExpr:
		return f.machine.Intern(e.Value)
	case *ast.NumberExpr:
		x, _ := number.Parse(e.Value)
		return vm.Number(x)
	}
	return vm.Nil
}

func (f *function) constant(v vm.Value) slot {
	return f.push(site{constant: v, free: true}, func(*activation, []vm.Value) vm.Value { return v })
}

// pair evaluates the two operands of e.
func (f *function) pair(e, lhs, rhs ast.Expr) (slot, slot) {
	a := f.operand(lhs)
	b := f.operand(rhs)
	f.at(e)
	return f.read(a), f.read(b)
}

func (f *function) unary(e, inner ast.Expr, do action) {
	s := f.expression(inner)
	f.at(e)
	f.put(s, f.operation(f.naming(inner), do, s))
}

// getter returns the action that takes a table and this key.
func getter(key ast.Expr) action {
	if isName(key) {
		return func(a *activation, v []vm.Value) vm.Value { return a.Field(v[0], v[1]) }
	}
	return func(a *activation, v []vm.Value) vm.Value { return a.Index(v[0], v[1]) }
}

// compute does arithmetic into the variable result. If gopher-lua's gives 0, the machine
// does it again: the right result may be -0, or an operand may be no number.
func (f *function) compute(operator string, at site, lhs, rhs slot) {
	op := codegen.ArithmeticOps[operator]
	exact := f.operation(at, func(a *activation, v []vm.Value) vm.Value { return a.Arithmetic(op, v[0], v[1]) }, lhs, rhs)
	if op == vm.OpMod || op == vm.OpPow { // gopher-lua's differ from Lua's, and between processors
		f.emit("result = %s", exact)
	} else {
		f.emit("result = %v %s %v if result == 0 then result = %s end", lhs, operator, rhs, exact)
	}
}

var comparisons = map[string]vm.Op{
	"==": vm.OpEqual, "~=": vm.OpEqual, "<": vm.OpLess, ">": vm.OpLess, "<=": vm.OpLessEqual, ">=": vm.OpLessEqual,
}

// compare returns the text that gives a comparison's value.
func (f *function) compare(e *ast.RelationalOpExpr) string {
	lhs, rhs := f.pair(e, e.Lhs, e.Rhs)
	at := f.naming(e.Lhs, e.Rhs)
	if e.Operator[0] == '>' {
		lhs, rhs = rhs, lhs
		at = f.naming(e.Rhs, e.Lhs)
	}
	op, want := comparisons[e.Operator], e.Operator != "~="
	return f.operation(at, func(a *activation, v []vm.Value) vm.Value { return vm.Bool(a.Compare(op, v[0], v[1]) == want) }, lhs, rhs)
}
