package codegen

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm"
)

// jumpIf returns jumps that are taken if e's truth is want. Otherwise the code falls through.
func (f *function) jumpIf(expr ast.Expr, want bool) []int {
	defer func(free int) { f.free = free }(f.free)
	if v, ok := f.literal(expr); ok {
		if v.Truthy() == want {
			return []int{f.jump()}
		}
		return nil
	}
	switch e := expr.(type) {
	case *ast.UnaryNotOpExpr:
		return f.jumpIf(e.Expr, !want)
	case *ast.RelationalOpExpr:
		return []int{f.compare(e, want)}
	case *ast.LogicalOpExpr:
		decides := e.Operator == "or" // the truth with which the left side settles it
		settled := f.jumpIf(e.Lhs, decides)
		jumps := f.jumpIf(e.Rhs, want)
		if decides == want {
			return append(settled, jumps...)
		}
		f.land(settled...)
		return jumps
	}
	return []int{f.emitAB(sense(vm.OpTrue, want), f.inRegister(expr), 0)}
}

// sense returns a test, or its opposite if it is not wanted to hold.
func sense(test vm.Op, want bool) vm.Op {
	if want {
		return test
	}
	return test + 1
}

func (f *function) compare(e *ast.RelationalOpExpr, want bool) int {
	lhs := f.operand(e.Lhs)
	rhs := f.operand(e.Rhs)
	names := []vm.Name{f.nameOf(e.Lhs), f.nameOf(e.Rhs)}
	if e.Operator[0] == '>' {
		lhs, rhs = rhs, lhs
		slices.Reverse(names)
	}
	var i vm.Instruction
	switch e.Operator {
	case "==", "~=":
		i = f.equality(lhs, rhs)
		want = want == (e.Operator == "==")
	case "<", ">":
		i = f.order(lhs, rhs, vm.OpLess, vm.OpLessK, vm.OpGreaterK)
	default:
		i = f.order(lhs, rhs, vm.OpLessEqual, vm.OpLessEqualK, vm.OpGreaterEqualK)
	}
	i.Op = sense(i.Op, want)
	f.at(e)
	return f.emit(i, names...)
}

func (f *function) equality(lhs, rhs operand) vm.Instruction {
	if lhs.isConstant {
		lhs, rhs = rhs, lhs
	}
	switch {
	case rhs.isNumber():
		return f.testConstant(vm.OpEqualNumber, lhs, rhs)
	case rhs.isName() || rhs.isConstant && !rhs.constant.IsString():
		return f.testConstant(vm.OpEqualK, lhs, rhs)
	}
	return f.testRegisters(vm.OpEqual, lhs, rhs)
}

// order picks the form of a test by which side, if either, is a numeral.
func (f *function) order(lhs, rhs operand, plain, numeralRight, numeralLeft vm.Op) vm.Instruction {
	switch {
	case rhs.isNumber():
		return f.testConstant(numeralRight, lhs, rhs)
	case lhs.isNumber():
		return f.testConstant(numeralLeft, rhs, lhs)
	}
	return f.testRegisters(plain, lhs, rhs)
}

func (f *function) testConstant(op vm.Op, a, k operand) vm.Instruction {
	return vm.Instruction{Op: op, A: vm.Register(f.register(a)), K: k.constant}
}

func (f *function) testRegisters(op vm.Op, a, b operand) vm.Instruction {
	return vm.Instruction{Op: op, A: vm.Register(f.register(a)), B: vm.Register(f.register(b))}
}

// boolean evaluates a comparison for its value.
func (f *function) boolean(e *ast.RelationalOpExpr, r int) {
	holds := f.jumpIf(e, true)
	f.load(constant(vm.False), r)
	done := f.jump()
	f.land(holds...)
	f.load(constant(vm.True), r)
	f.land(done)
}

// logical evaluates "and" or "or" into a temporary.
func (f *function) logical(e *ast.LogicalOpExpr, r int) {
	done := f.keepIf(e.Lhs, e.Operator == "or", r)
	f.into(e.Rhs, r)
	f.land(done...)
}

// keepIf is jumpIf, with e's value in r wherever it jumps. So the condition of
// "a < b and c or d" is never made a value.
func (f *function) keepIf(expr ast.Expr, want bool, r int) []int {
	if e, ok := expr.(*ast.LogicalOpExpr); ok {
		decides := e.Operator == "or"
		if decides == want {
			settled := f.keepIf(e.Lhs, want, r)
			return append(settled, f.keepIf(e.Rhs, want, r)...)
		}
		f.free = r
		unwanted := f.jumpIf(e.Lhs, decides)
		jumps := f.keepIf(e.Rhs, want, r)
		f.land(unwanted...)
		return jumps
	}
	f.into(expr, r)
	if v, ok := f.literal(expr); ok && v.Truthy() == want {
		return []int{f.jump()}
	}
	return []int{f.emitAB(sense(vm.OpTrue, want), r, 0)}
}
