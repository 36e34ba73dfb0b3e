package codegen

import (
	"cmp"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// isOpen reports whether e gives any number of values at the end of a list.
func isOpen(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// several evaluates a call or ... into n new registers, and returns the first.
// If n is lua.MultRet the values reach to the top of the stack.
func (f *function) several(e ast.Expr, n int) int {
	first := f.free
	if call, ok := e.(*ast.FuncCallExpr); ok {
		f.call(call, lua.OP_CALL, n)
	} else {
		f.emit(lua.OP_VARARG, first, n+1, 0)
	}
	f.reserve(max(n, 0))
	return first
}

// values evaluates a list into exactly n new registers.
func (f *function) values(list []ast.Expr, n int) {
	first := f.free
	for i, e := range list {
		if i == len(list)-1 && isOpen(e) {
			f.several(e, max(n-i, 0))
		} else {
			f.push(e)
		}
	}
	if missing := first + n - f.free; missing > 0 {
		f.emit(lua.OP_LOADNIL, f.reserve(missing), first+n-1, 0)
	}
	f.free = first + n
}

// openValues evaluates a list into new registers. It returns their number, or
// lua.MultRet if they reach to the top of the stack.
func (f *function) openValues(list []ast.Expr) int {
	for i, e := range list {
		if i == len(list)-1 && isOpen(e) {
			f.several(e, lua.MultRet)
			return lua.MultRet
		}
		f.push(e)
	}
	return len(list)
}

// call emits a call whose results start at the first free register, and returns
// that register.
func (f *function) call(e *ast.FuncCallExpr, opcode, results int) int {
	base := f.free
	name := Name{"method", e.Method}
	if e.Func != nil {
		f.push(e.Func)
		name = f.nameOf(e.Func)
	} else {
		receiver := f.operand(e.Receiver)
		f.free = base
		f.reserve(2)
		f.at(e)
		f.op(Op{Code: Method, A: base, B: receiver, C: text(e.Method)}, f.nameOf(e.Receiver))
	}
	slots := 0 // for the function and its arguments; 0 means up to the top
	if f.openValues(e.Args) != lua.MultRet {
		slots = f.free - base
	}
	f.at(e)
	f.proto.DbgCalls = append(f.proto.DbgCalls, lua.DbgCall{Name: cmp.Or(name.Name, "?"), Pc: f.pc()})
	f.emit(opcode, base, slots, results+1)
	f.name(name)
	f.free = base
	return base
}
