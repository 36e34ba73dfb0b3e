package codegen

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/lua/internal/vm"
)

// An operand is a value that has been evaluated as far as it must be so far: a constant,
// a register, or the cell in a register.
//
// A local is read when its instruction runs, not when its name is met, so a + f() sees
// what f does to a. A cell is read as late as that, to agree with LuaJIT.
type operand struct {
	constant   vm.Value
	isConstant bool
	register   int
	isCell     bool
}

func constant(v vm.Value) operand { return operand{constant: v, isConstant: true} }

func (o operand) isNumber() bool { return o.isConstant && o.constant.IsNumber() }

func (o operand) isName() bool { return o.isConstant && o.constant.CanBeName() }

// maxFolded is how deep arithmetic on numerals is worked out, which keeps the search linear.
const maxFolded = 8

// literal returns e's value if it is written out.
func (f *function) literal(e ast.Expr) (vm.Value, bool) { return f.fold(e, maxFolded) }

func (f *function) fold(expr ast.Expr, depth int) (vm.Value, bool) {
	switch e := expr.(type) {
	case *Constant:
		return e.Value, true
	case *ast.NilExpr:
		return vm.Nil, true
	case *ast.TrueExpr:
		return vm.True, true
	case *ast.FalseExpr:
		return vm.False, true
	case *ast.StringExpr:
		return f.machine.Intern(e.Value), true
	case *ast.NumberExpr:
		x, _ := number.Parse(e.Value)
		return vm.Number(x), true
	case *ast.UnaryMinusOpExpr:
		return f.foldArithmetic(vm.OpNegate, e.Expr, &ast.NumberExpr{Value: "0"}, depth)
	case *ast.ArithmeticOpExpr:
		return f.foldArithmetic(ArithmeticOps[e.Operator], e.Lhs, e.Rhs, depth)
	}
	return vm.Nil, false
}

func (f *function) foldArithmetic(op vm.Op, lhs, rhs ast.Expr, depth int) (vm.Value, bool) {
	if depth == 0 {
		return vm.Nil, false
	}
	a, _ := f.fold(lhs, depth-1)
	if !a.IsNumber() {
		return vm.Nil, false
	}
	b, _ := f.fold(rhs, depth-1)
	if !b.IsNumber() {
		return vm.Nil, false
	}
	return f.machine.Arithmetic(op, a, b), true
}

// operand evaluates e, taking a register only if it has to.
func (f *function) operand(e ast.Expr) operand {
	if v, ok := f.literal(e); ok {
		return constant(v)
	}
	if home, r := f.findExpr(e); home == inRegister || home == inCell {
		return operand{register: r, isCell: home == inCell}
	}
	return operand{register: f.push(e)}
}

// register returns a register that holds o, which may be a new one.
func (f *function) register(o operand) int {
	if !o.isConstant && !o.isCell {
		return o.register
	}
	r := f.reserve(1)
	f.load(o, r)
	return r
}

// load puts o in register r.
func (f *function) load(o operand, r int) {
	switch {
	case o.isConstant:
		f.emit(vm.Instruction{Op: vm.OpConstant, A: vm.Register(r), K: o.constant})
	case o.isCell:
		f.emitAB(vm.OpGetCell, r, o.register)
	case o.register != r:
		f.emitAB(vm.OpMove, r, o.register)
	}
}

// inRegister evaluates e into any register.
func (f *function) inRegister(e ast.Expr) int { return f.register(f.operand(e)) }

// push evaluates e into a new register.
func (f *function) push(e ast.Expr) int {
	r := f.reserve(1)
	f.into(e, r)
	return r
}

// pushAll evaluates a list into a new register each. Locals side by side, as arguments
// often are, take one instruction.
func (f *function) pushAll(list []ast.Expr) {
	for len(list) > 1 {
		firstHome, first := f.findExpr(list[0])
		secondHome, second := f.findExpr(list[1])
		if firstHome == inRegister && secondHome == inRegister {
			f.emit(vm.Instruction{Op: vm.OpMoveTwo, A: vm.Register(f.reserve(2)), B: vm.Register(first), C: vm.Register(second)})
			f.holds(f.free-2, list[0])
			f.holds(f.free-1, list[1])
			list = list[2:]
		} else {
			f.push(list[0])
			list = list[1:]
		}
	}
	if len(list) == 1 {
		f.push(list[0])
	}
}

// nameOf says what an error should call e's value.
func (f *function) nameOf(e ast.Expr) vm.Name {
	switch e := e.(type) {
	case *ast.IdentExpr:
		home, _ := f.find(e)
		return vm.Name{Kind: [...]string{"global", "local", "local", "upvalue"}[home], Name: e.Value}
	case *ast.AttrGetExpr:
		if key, ok := e.Key.(*ast.StringExpr); ok {
			return vm.Name{Kind: "field", Name: key.Value}
		}
	}
	return vm.Name{}
}
