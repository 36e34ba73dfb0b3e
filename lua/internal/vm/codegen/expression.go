package codegen

import (
	"math"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm"
)

// into evaluates e into register r, which is a local or the newest temporary.
// A temporary is lent to the subexpressions, so a chain needs only one.
func (f *function) into(e ast.Expr, r int) {
	free := f.free
	if r >= len(f.locals) {
		f.free = r
	}
	f.evaluate(e, r)
	if r >= len(f.locals) {
		f.holds(r, e)
	}
	f.free = free
}

func (f *function) evaluate(expr ast.Expr, r int) {
	if v, ok := f.literal(expr); ok {
		f.load(constant(v), r)
		return
	}
	switch e := expr.(type) {
	case *ast.IdentExpr:
		f.variable(e, r)
	case *ast.AttrGetExpr:
		f.index(e, r)
	case *ast.ArithmeticOpExpr:
		f.arithmetic(e, r)
	case *ast.StringConcatOpExpr:
		f.concat(e, r)
	case *ast.UnaryMinusOpExpr:
		f.unary(vm.OpNegate, e, e.Expr, r)
	case *ast.UnaryNotOpExpr:
		f.unary(vm.OpNot, e, e.Expr, r)
	case *ast.UnaryLenOpExpr:
		f.unary(vm.OpLength, e, e.Expr, r)
	case *ast.RelationalOpExpr:
		f.boolean(e, r)
	case *ast.LogicalOpExpr:
		f.logical(e, r)
	case *ast.TableExpr:
		f.table(e, r)
	case *ast.FunctionExpr:
		f.closure(e, r)
	case *ast.FuncCallExpr, *ast.Comma3Expr:
		f.load(operand{register: f.several(e, 1)}, r)
	default:
		f.fail("cannot compile a %T", expr)
	}
}

func (f *function) variable(e *ast.IdentExpr, r int) {
	f.at(e)
	switch home, index := f.find(e); {
	case home == inUpvalue:
		f.emit(vm.Instruction{Op: vm.OpGetUpvalue, A: vm.Register(r), B: uint16(index)})
	case home != inGlobals:
		f.load(f.operand(e), r)
	default:
		f.emit(vm.Named(vm.OpGetGlobal, vm.Register(r), 0, f.machine.Intern(e.Value)))
	}
}

func (f *function) index(e *ast.AttrGetExpr, r int) {
	a, name := vm.Register(r), f.nameOf(e.Object)
	written, _ := f.literal(e.Key)
	home, upvalue := f.findExpr(e.Object)
	switch keyHome, local := f.findExpr(e.Key); {
	case home == inUpvalue && written.CanBeName():
		f.at(e)
		f.emit(vm.Named(vm.OpGetUpvalueField, a, uint16(upvalue), written), name)
		return
	case home == inUpvalue && keyHome == inRegister:
		f.at(e)
		f.emit(vm.Instruction{Op: vm.OpGetUpvalueIndex, A: a, B: uint16(upvalue), C: vm.Register(local), K: f.subscript(e)}, name)
		return
	}
	object := f.operand(e.Object)
	key := f.operand(e.Key)
	b := vm.Register(f.register(object))
	f.at(e)
	switch x := key.constant.Float(); {
	case key.isName():
		f.emit(vm.Named(vm.OpGetField, a, b, key.constant), name)
	case key.isNumber() && x >= 1 && x <= math.MaxInt16 && x == math.Floor(x):
		f.emit(vm.Instruction{Op: vm.OpGetItem, A: a, B: b, D: int32(x)}, name)
	default:
		f.emit(vm.Instruction{Op: vm.OpGetIndex, A: a, B: b, C: vm.Register(f.register(key)), K: f.subscript(e)}, name)
	}
}

// ArithmeticOps are the ops for two registers, by their operators.
var ArithmeticOps = map[string]vm.Op{"+": vm.OpAdd, "-": vm.OpSub, "*": vm.OpMul, "/": vm.OpDiv, "%": vm.OpMod, "^": vm.OpPow}

func (f *function) arithmetic(e *ast.ArithmeticOpExpr, r int) {
	lhs := f.operand(e.Lhs)
	rhs := f.operand(e.Rhs)
	i := vm.Instruction{Op: ArithmeticOps[e.Operator], A: vm.Register(r)}
	switch {
	case rhs.isNumber():
		i.Op += vm.OpAddK - vm.OpAdd
		i.B, i.K = vm.Register(f.register(lhs)), rhs.constant
	case lhs.isNumber():
		i.Op += vm.OpKAdd - vm.OpAdd
		i.B, i.K = vm.Register(f.register(rhs)), lhs.constant
	default:
		i.B = vm.Register(f.register(lhs))
		i.C = vm.Register(f.register(rhs))
	}
	f.at(e)
	f.emit(i, f.nameOf(e.Lhs), f.nameOf(e.Rhs))
}

func (f *function) unary(op vm.Op, e, inner ast.Expr, r int) {
	b := f.inRegister(inner)
	f.at(e)
	f.emitAB(op, r, b, f.nameOf(inner))
}

// ConcatParts flattens a chain of "..", which leans to the right.
func ConcatParts(e *ast.StringConcatOpExpr) (parts []ast.Expr) {
	for {
		parts = append(parts, e.Lhs)
		rest, ok := e.Rhs.(*ast.StringConcatOpExpr)
		if !ok {
			return append(parts, e.Rhs)
		}
		e = rest
	}
}

func (f *function) concat(e *ast.StringConcatOpExpr, r int) {
	first := f.free
	var names []vm.Name
	for _, part := range ConcatParts(e) {
		f.push(part)
		names = append(names, f.nameOf(part))
	}
	f.at(e)
	f.emit(vm.Instruction{Op: vm.OpConcat, A: vm.Register(r), B: vm.Register(first), D: int32(len(names))}, names...)
}

func (f *function) closure(e *ast.FunctionExpr, r int) {
	inner := f.compile(e)
	inner.Outer = f.proto
	for _, v := range f.names.Functions[e].Upvalues {
		u := vm.Upvalue{Name: v.Name, InRegister: v.Owner == f.variables, Index: f.registers[v]}
		if !u.InRegister {
			u.Index = f.variables.Upvalue(v)
		}
		inner.Upvalues = append(inner.Upvalues, u)
	}
	f.at(e)
	f.bill(len(inner.Upvalues) / 2)
	f.emit(vm.Instruction{Op: vm.OpClosure, A: vm.Register(r), D: int32(len(f.proto.Protos))})
	f.proto.Protos = append(f.proto.Protos, inner)
}
