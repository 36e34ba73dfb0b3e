package codegen

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/internal/basics/number"
)

// literal returns e's value if it is written out, or else nil.
func literal(e ast.Expr) lua.LValue {
	switch e := e.(type) {
	case *Constant:
		return e.Value
	case *ast.NilExpr:
		return lua.LNil
	case *ast.TrueExpr:
		return lua.LTrue
	case *ast.FalseExpr:
		return lua.LFalse
	case *ast.StringExpr:
		return lua.LString(e.Value)
	case *ast.NumberExpr:
		x, _ := number.Parse(e.Value)
		return lua.LNumber(x)
	case *ast.UnaryMinusOpExpr:
		if x, ok := literal(e.Expr).(lua.LNumber); ok {
			return -x
		}
	}
	return nil
}

func text(s string) Operand { return Operand{Constant: lua.LString(s)} }

func isString(o Operand) bool {
	_, ok := o.Constant.(lua.LString)
	return ok
}

func (f *function) nameOf(e ast.Expr) Name {
	switch e := e.(type) {
	case *ast.IdentExpr:
		kind, _ := f.resolve(e.Value)
		return Name{kind, e.Value}
	case *ast.AttrGetExpr:
		if key, ok := e.Key.(*ast.StringExpr); ok {
			return Name{"field", key.Value}
		}
	}
	return Name{}
}

func (f *function) localRegister(e ast.Expr) (int, bool) {
	if variable, ok := e.(*ast.IdentExpr); ok {
		kind, r := f.resolve(variable.Value)
		return r, kind == "local"
	}
	return 0, false
}

// push evaluates e into a new register.
func (f *function) push(e ast.Expr) int {
	r := f.reserve(1)
	f.into(e, r)
	return r
}

// operand evaluates e, taking a register only if it has to.
func (f *function) operand(e ast.Expr) Operand {
	if v := literal(e); v != nil {
		return Operand{Constant: v}
	}
	return Operand{Register: f.inRegister(e)}
}

func (f *function) inRegister(e ast.Expr) int {
	if r, ok := f.localRegister(e); ok {
		return r
	}
	return f.push(e)
}

func (f *function) register(o Operand) int {
	if o.Constant == nil {
		return o.Register
	}
	return f.push(&Constant{Value: o.Constant})
}

func (f *function) move(to, from int) {
	if to != from {
		f.emit(lua.OP_MOVE, to, from, 0)
	}
}

// into evaluates e into register r, which is a local or the newest temporary.
// A temporary is lent to the subexpressions, so a chain needs only one.
func (f *function) into(e ast.Expr, r int) {
	free := f.free
	if r >= len(f.locals) {
		f.free = r
	}
	f.evaluate(e, r)
	f.free = free
}

func (f *function) evaluate(expr ast.Expr, r int) {
	if v := literal(expr); v != nil {
		f.emitBx(lua.OP_LOADK, r, f.constant(v))
		return
	}
	switch e := expr.(type) {
	case *Inline:
		f.op(Op{Code: RunInline, A: r, B: f.operand(e.B), C: f.operand(e.C), Inline: e})
	case *ast.IdentExpr:
		f.variable(e, r)
	case *ast.AttrGetExpr:
		op := Op{Code: GetIndex, A: r, B: f.operand(e.Object), C: f.operand(e.Key)}
		if isString(op.C) {
			op.Code = GetField
		}
		f.at(e)
		f.op(op, f.nameOf(e.Object))
	case *ast.ArithmeticOpExpr:
		f.arithmetic(e, r)
	case *ast.StringConcatOpExpr:
		f.concat(e, r)
	case *ast.UnaryMinusOpExpr:
		operand := f.inRegister(e.Expr)
		f.at(e)
		f.emit(lua.OP_UNM, r, operand, 0)
		f.name(f.nameOf(e.Expr))
	case *ast.UnaryNotOpExpr:
		f.emit(lua.OP_NOT, r, f.inRegister(e.Expr), 0)
	case *ast.UnaryLenOpExpr:
		operand := f.operand(e.Expr)
		f.at(e)
		f.op(Op{Code: Length, A: r, B: operand}, f.nameOf(e.Expr))
	case *ast.RelationalOpExpr:
		holds := f.jumpIf(e, true)
		f.emit(lua.OP_LOADBOOL, r, 0, 1)
		f.land(holds...)
		f.emit(lua.OP_LOADBOOL, r, 1, 0)
	case *ast.LogicalOpExpr:
		f.into(e.Lhs, r)
		done := f.test(r, e.Operator == "or")
		f.into(e.Rhs, r)
		f.land(done)
	case *ast.TableExpr:
		f.table(e)
	case *ast.FunctionExpr:
		f.closure(e, false, r)
	case *ast.FuncCallExpr, *ast.Comma3Expr:
		f.move(r, f.several(e, 1))
	default:
		f.fail("cannot compile a %T", expr)
	}
}

func (f *function) variable(e *ast.IdentExpr, r int) {
	f.at(e)
	switch kind, index := f.resolve(e.Value); kind {
	case "local":
		f.move(r, index)
	case "upvalue":
		f.emit(lua.OP_GETUPVAL, r, index, 0)
	default:
		f.op(Op{Code: GetGlobal, A: r, C: text(e.Value)})
	}
}

var arithmeticOpcodes = map[string]int{"+": lua.OP_ADD, "-": lua.OP_SUB, "*": lua.OP_MUL, "/": lua.OP_DIV}

func (f *function) arithmetic(e *ast.ArithmeticOpExpr, r int) {
	lhs, rhs := f.operand(e.Lhs), f.operand(e.Rhs)
	f.at(e)
	switch e.Operator {
	case "%":
		f.op(Op{Code: Modulo, A: r, B: lhs, C: rhs})
	case "^":
		f.op(Op{Code: Power, A: r, B: lhs, C: rhs})
	default:
		f.emit(arithmeticOpcodes[e.Operator], r, f.encode(lhs), f.encode(rhs))
	}
	f.name(f.nameOf(e.Lhs), f.nameOf(e.Rhs))
}

func (f *function) concat(e *ast.StringConcatOpExpr, r int) {
	first := f.free
	var names []Name
	for rest := ast.Expr(e); rest != nil; {
		part := rest
		if pair, ok := rest.(*ast.StringConcatOpExpr); ok {
			part, rest = pair.Lhs, pair.Rhs
		} else {
			rest = nil
		}
		f.push(part)
		names = append(names, f.nameOf(part))
	}
	f.at(e)
	f.op(Op{Code: Concat, A: r, B: Operand{Register: first}, N: len(names)}, names...)
}

func (f *function) closure(e *ast.FunctionExpr, method bool, r int) {
	inner := newFunction(f, f.proto.SourceName, f.info.Target)
	if len(f.proto.FunctionPrototypes) > maxBx {
		f.fail("function too large: it holds more than %d functions; split it", maxBx)
	}
	f.proto.FunctionPrototypes = append(f.proto.FunctionPrototypes, inner.compile(e, method))
	f.at(e)
	f.emitBx(lua.OP_CLOSURE, r, len(f.proto.FunctionPrototypes)-1)
	for _, u := range inner.upvalues {
		if u.inLocal {
			f.emit(lua.OP_MOVE, 0, u.index, 0)
		} else {
			f.emit(lua.OP_GETUPVAL, 0, u.index, 0)
		}
	}
}
