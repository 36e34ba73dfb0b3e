package columns

import (
	"cmp"
	"math"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/lua/internal/columns/lanes"
	"github.com/umg/umg/lua/internal/vm"
)

// value evaluates an expression for its first value.
func (b *builder) value(expr ast.Expr) value {
	if !b.withinBounds() {
		return nil
	}
	switch e := expr.(type) {
	case *ast.NilExpr:
		return nilValue
	case *ast.TrueExpr:
		return b.boolean(all)
	case *ast.FalseExpr:
		return b.boolean(none)
	case *ast.StringExpr:
		return b.literal(vm.String(e.Value))
	case *ast.NumberExpr:
		x, _ := number.Parse(e.Value)
		return b.literal(vm.Number(x))
	case *ast.IdentExpr:
		return b.variable(e)
	case *ast.AttrGetExpr:
		object, key := b.operands(e, e.Object, e.Key)
		return b.index(object, key)
	case *ast.FuncCallExpr:
		return nth(b.call(e), 0)
	case *ast.LogicalOpExpr:
		return b.logical(e)
	case *ast.RelationalOpExpr:
		left, right := b.operands(e, e.Lhs, e.Rhs)
		return b.boolean(b.relation(e.Operator, left, right))
	case *ast.ArithmeticOpExpr:
		left, right := b.operands(e, e.Lhs, e.Rhs)
		return numberValue(b.arithmetic(e.Operator, b.number(left), b.number(right)))
	case *ast.UnaryMinusOpExpr:
		return numberValue(b.apply(lanes.Negate, b.number(b.value(e.Expr)), none))
	case *ast.UnaryNotOpExpr:
		return b.boolean(b.not(b.truthy(b.value(e.Expr))))
	case *ast.UnaryLenOpExpr:
		return b.each(b.value(e.Expr), b.length)
	case *ast.StringConcatOpExpr:
		return b.exit("joins strings")
	case *ast.Comma3Expr:
		return b.exit("uses ...; name the values")
	}
	return b.exit("makes a table or a function")
}

func (b *builder) values(exprs []ast.Expr) []value {
	values := make([]value, len(exprs))
	for i, e := range exprs {
		values[i] = b.value(e)
	}
	return values
}

// list is values, with all the results of a call at the end.
func (b *builder) list(exprs []ast.Expr) []value {
	call := openCall(exprs)
	if call == nil {
		return b.values(exprs)
	}
	values := b.values(exprs[:len(exprs)-1])
	return append(values, b.call(call)...)
}

// openCall returns the call at the end of a list, if all its results count.
func openCall(exprs []ast.Expr) *ast.FuncCallExpr {
	if len(exprs) == 0 {
		return nil
	}
	if call, ok := exprs[len(exprs)-1].(*ast.FuncCallExpr); ok && !call.AdjustRet {
		return call
	}
	return nil
}

// operands evaluates the two sides of an operator.
func (b *builder) operands(operator, first, second ast.Expr) (left, right value) {
	left = b.value(first)
	right = b.value(second)
	b.line = operator.Line()
	b.checkUnchanged([]ast.Expr{first}, []value{left})
	b.spend(interpretedOperator)
	return left, right
}

// checkUnchanged is for the likes of a + f(), where f assigns to a. Which value of a counts
// depends on how the interpreter keeps it, so the interpreter has to say.
func (b *builder) checkUnchanged(exprs []ast.Expr, before []value) {
	for i, e := range exprs {
		name, ok := e.(*ast.IdentExpr)
		if ok && len(b.outer) > 0 && !slices.Equal(b.variable(name), before[i]) {
			b.exit("uses %s in an expression that also changes it; copy it to a local first", name.Value)
		}
	}
}

func (b *builder) variable(name *ast.IdentExpr) value {
	if local := b.frame.local(name); local != nil {
		return local.value
	}
	return b.read(b.loop.variable(b.frame.function, name))
}

func (b *builder) index(objects, keys value) value {
	return b.each(objects, func(object variant) value {
		return b.each(keys, func(key variant) value {
			switch object.kind {
			case kindObject:
				return b.indexTable(object, key, fromIndex)
			case kindEntity, kindRecord:
				return b.indexEntity(object, key)
			case kindText, kindOpaque:
				return b.exit("reads inside a string or a declared list")
			}
			return b.fail("reads a field of a value that is nil, or has no fields, for some entities")
		})
	})
}

func (b *builder) logical(e *ast.LogicalOpExpr) value {
	left := b.value(e.Lhs)
	truthy := b.truthy(left)
	right := func() value { return b.value(e.Rhs) }
	if e.Operator == "and" {
		falsy := filter(left, func(v variant) bool { return !v.isTruthy() })
		return b.bounded(b.choose(truthy, b.under(truthy, right), falsy))
	}
	return b.bounded(b.choose(truthy, filter(left, variant.isTruthy), b.under(b.not(truthy), right)))
}

// number returns v, trapping the rows where it is not a number.
func (b *builder) number(v value) ref {
	b.trap(b.rows(v, isNot(kindNumber)), "needs a number where some entities have nil or another kind of value")
	return b.numberOf(v, kindNumber)
}

var operators = map[string]lanes.Op{"+": lanes.Add, "-": lanes.Subtract, "*": lanes.Multiply, "/": lanes.Divide}

func (b *builder) arithmetic(operator string, x, y ref) ref {
	switch operator {
	case "%": // as number.Mod
		whole := b.apply(lanes.Floor, b.apply(lanes.Divide, x, y), none)
		return b.apply(lanes.Subtract, x, b.apply(lanes.Multiply, whole, y))
	case "^":
		return b.power(x, y)
	case "/":
		if inverse, exact := b.exactInverse(y); exact {
			return b.apply(lanes.Multiply, x, inverse)
		}
	}
	return b.apply(operators[operator], x, y)
}

// exactInverse returns 1 over a constant power of two. Multiplying by it rounds as dividing does.
func (b *builder) exactInverse(divisor ref) (inverse ref, exact bool) {
	n := b.nodes[divisor]
	x := math.Float64frombits(n.bits)
	if fraction, exponent := math.Frexp(x); n.op != opConstant || fraction != 0.5 || exponent < -1000 || exponent > 1000 {
		return none, false
	}
	return b.constant(1 / x), true
}

// apply is [graph.kernel], but arithmetic on inputs gives an input, which can be a key or a bound.
func (b *builder) apply(kernel lanes.Op, x, y ref) ref {
	first, second := b.inputOf(x), b.inputOf(cmp.Or(y, x))
	switch {
	case first == nil || second == nil:
		return b.kernel(kernel, x, y)
	case first.origin == fromLiteral && second.origin == fromLiteral:
		return b.constant(lanes.Scalar(kernel, first.number, second.number))
	}
	in := b.loop.input(source{origin: fromKernel, kernel: kernel, parent: first, key: second})
	if !slices.Contains(b.derived, in) {
		b.derived = append(b.derived, in)
	}
	return b.uniform(in)
}

// inputOf returns the input that a node stands for, or nil.
func (b *builder) inputOf(r ref) *input {
	if n := b.nodes[r]; n.op == opConstant {
		return b.loop.literal(vm.Number(math.Float64frombits(n.bits)))
	}
	return b.nodes[r].input
}

// steady returns the input that a variant is, or nil if it differs from row to row.
func (b *builder) steady(v variant) *input {
	switch v.kind {
	case kindNil:
		return b.loop.literal(vm.Nil)
	case kindFalse, kindTrue:
		return b.loop.literal(vm.Bool(v.isTruthy()))
	case kindNumber:
		return b.inputOf(v.number)
	}
	return v.input
}

func (b *builder) relation(operator string, left, right value) ref {
	switch operator {
	case "==":
		return b.equal(left, right)
	case "~=":
		return b.not(b.equal(left, right))
	}
	x, y := b.number(left), b.number(right)
	switch operator {
	case "<":
		return b.compare(lanes.Less, x, y)
	case ">":
		return b.compare(lanes.Less, y, x)
	case "<=":
		return b.compare(lanes.LessOrEqual, x, y)
	}
	return b.compare(lanes.LessOrEqual, y, x)
}

// equal returns where left == right.
func (b *builder) equal(left, right value) ref {
	same := none
	for _, x := range left {
		for _, y := range right {
			switch both := b.and(x.when, y.when); {
			case x.kind == y.kind:
				same = b.or(same, b.and(both, b.identical(x, y, both)))
			case min(x.kind, y.kind) >= kindObject:
				b.trap(both, "compares records or lists")
			}
		}
	}
	return same
}

// identical compares two variants of one kind, in the rows that hold both.
func (b *builder) identical(x, y variant, both ref) ref {
	switch {
	case x.kind < kindNumber:
		return all
	case x.kind > kindObject:
		b.trap(both, "compares records or lists")
		return none
	case x.kind == kindObject || x.kind == kindText && x.input == nil && y.input == nil: // their ids may differ
		return b.truthy(b.under(both, func() value {
			return b.load(load{question: askEqual, key: x.kind}, x.number, y.number)
		}))
	case x.kind == kindText && x.isLiteral() && y.isLiteral():
		return maskIf(x.input == y.input)
	}
	return b.compare(lanes.Equal, x.number, y.number)
}

func (v variant) isLiteral() bool { return v.input != nil && v.input.origin == fromLiteral }

func (b *builder) length(of variant) value {
	b.spend(interpretedOperator)
	switch {
	case of.input != nil:
		return b.read(source{origin: fromLength, parent: of.input})
	case of.kind == kindObject:
		return b.load(load{question: askLength}, of.number, none)
	}
	return b.fail("takes the length of what is not a table")
}
