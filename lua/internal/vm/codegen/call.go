package codegen

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm"
)

// IsOpen reports whether e gives any number of values at the end of a list.
func IsOpen(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// several evaluates a call or ... into n new registers, and returns the first. If n is
// vm.All the values reach to the top of the stack.
func (f *function) several(e ast.Expr, n int) int {
	first := f.free
	if call, ok := e.(*ast.FuncCallExpr); ok {
		f.call(call, vm.OpCall, n)
	} else {
		f.need(first + 1)
		f.emit(vm.Instruction{Op: vm.OpVarargs, A: vm.Register(first), D: int32(n)})
	}
	f.reserve(max(n, 0))
	return first
}

// values evaluates a list into exactly n new registers.
func (f *function) values(list []ast.Expr, n int) {
	first := f.free
	for i, e := range list {
		if i == len(list)-1 && IsOpen(e) {
			f.several(e, max(n-i, 0))
		} else {
			f.push(e)
		}
	}
	if missing := first + n - f.free; missing > 0 {
		f.emit(vm.Instruction{Op: vm.OpNils, A: vm.Register(f.reserve(missing)), D: int32(missing)})
	}
	f.free = first + n
}

// openValues evaluates a list into new registers. It returns how many values there are
// from register first on, or vm.Open if they reach to the top of the stack.
func (f *function) openValues(list []ast.Expr, first int) uint16 {
	if last := len(list) - 1; last >= 0 && IsOpen(list[last]) {
		f.pushAll(list[:last])
		f.several(list[last], vm.All)
		return vm.Open
	}
	f.pushAll(list)
	return uint16(f.free - first)
}

// call emits a call whose results start at the first free register, and returns that register.
func (f *function) call(e *ast.FuncCallExpr, op vm.Op, results int) int {
	base := f.free
	name := vm.Name{Kind: "method", Name: e.Method}
	if e.Func != nil {
		f.push(e.Func)
		name = f.nameOf(e.Func)
	} else {
		f.method(e)
	}
	count := f.openValues(e.Args, base+1)
	f.at(e)
	f.emit(vm.Instruction{Op: op, A: vm.Register(base), B: count, D: int32(results)}, name)
	f.free = base
	return base
}

// method puts a method and its receiver in two new registers.
func (f *function) method(e *ast.FuncCallExpr) {
	base := f.free
	receiver := f.inRegister(e.Receiver)
	f.free = base
	f.reserve(2)
	f.tracker.hold(base+1, e, "self", Slot{})
	f.at(e)
	if name := f.machine.Intern(e.Method); name.CanBeName() {
		f.emit(vm.Named(vm.OpMethod, vm.Register(base), vm.Register(receiver), name), f.nameOf(e.Receiver))
	} else {
		f.load(operand{register: receiver}, base+1)
		f.load(constant(name), base)
		f.emit(vm.Instruction{Op: vm.OpGetIndex, A: vm.Register(base), B: vm.Register(base + 1), C: vm.Register(base)}, f.nameOf(e.Receiver))
	}
	f.tracker.hold(base, e, "method", Slot{})
}

func (f *function) returnValues(values []ast.Expr) {
	first := f.free
	if len(values) == 1 && !IsOpen(values[0]) {
		f.emitAB(vm.OpReturnOne, f.inRegister(values[0]), 0)
		return
	}
	var count uint16
	if call, ok := onlyCall(values); ok {
		f.call(call, vm.OpTailCall, vm.All)
		count = vm.Open
	} else {
		count = f.openValues(values, first)
	}
	f.need(first + 1)
	f.emit(vm.Instruction{Op: vm.OpReturn, A: vm.Register(first), B: count})
}

func onlyCall(values []ast.Expr) (call *ast.FuncCallExpr, ok bool) {
	if len(values) == 1 {
		call, ok = values[0].(*ast.FuncCallExpr)
	}
	return call, ok
}
