package machine

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/lua/internal/codegen"
	"github.com/umg/umg/lua/internal/tables"
)

// The interpreter asks a constant for its Type when it compares it. Each op is
// such a constant: its Type method does the op's work on the registers of the
// running function, without the cost of a call, and returns one of these.
const (
	proceed = lua.LTUserData
	skip    = lua.LTNil
)

// An op is what the implementations of codegen.Op share.
type op struct {
	m   *Machine
	mod *Mod
	codegen.Op
}

func (*op) String() string { return "op" }

// Implement makes a Mod the codegen.Target of its own code.
func (mod *Mod) Implement(spec codegen.Op) lua.LValue {
	o := op{mod.machine, mod, spec}
	switch spec.Code {
	case codegen.Meter:
		return &meterOp{mod.machine, spec.N}
	case codegen.GetGlobal:
		return &getGlobalOp{named(o)}
	case codegen.SetGlobal:
		return &setGlobalOp{named(o)}
	case codegen.RunInline:
		return &inlineOp{o}
	case codegen.GetField:
		return &getFieldOp{named(o)}
	case codegen.SetField:
		return &setFieldOp{named(o)}
	case codegen.Method:
		return &methodOp{named(o)}
	case codegen.GetIndex:
		return &getIndexOp{o}
	case codegen.SetIndex:
		return &setIndexOp{o}
	case codegen.Modulo:
		return &arithmeticOp{o, "__mod", number.Mod}
	case codegen.Power:
		return &arithmeticOp{o, "__pow", number.Pow}
	case codegen.Length:
		return &lengthOp{o}
	case codegen.Concat:
		return &concatOp{o}
	case codegen.List:
		return &listOp{o}
	case codegen.Settle:
		return &settleOp{o}
	case codegen.ForStart:
		return &forStartOp{o}
	}
	return &iterateOp{o}
}

// OwnerOf returns the mod whose code fn is, or nil for a Go function.
func OwnerOf(fn *lua.LFunction) *Mod {
	if info := codegen.InfoOf(fn); info != nil {
		return info.Target.(*Mod)
	}
	return nil
}

func read(L *lua.LState, o *codegen.Operand) lua.LValue {
	if o.Constant != nil {
		return o.Constant
	}
	return L.Get(o.Register + 1)
}

func write(L *lua.LState, register int, v lua.LValue) {
	switch top := L.GetTop(); {
	case register < top:
		L.Replace(register+1, v)
	case register == top:
		L.Push(v)
	default:
		L.Insert(v, register+1)
	}
}

type inlineOp struct{ op }

func (o *inlineOp) Type() lua.LValueType {
	write(o.m.L, o.A, o.Inline.Run(o.m.L, read(o.m.L, &o.B), read(o.m.L, &o.C)))
	return proceed
}

type meterOp struct {
	m    *Machine
	cost int
}

func (*meterOp) String() string { return "op" }

func (o *meterOp) Type() lua.LValueType {
	o.m.Charge(o.cost)
	return proceed
}

type arithmeticOp struct {
	op
	event string
	apply func(a, b float64) float64
}

func (o *arithmeticOp) Type() lua.LValueType {
	L := o.m.L
	lhs, rhs := read(L, &o.B), read(L, &o.C)
	a, aIsNumber := lhs.(lua.LNumber)
	b, bIsNumber := rhs.(lua.LNumber)
	if aIsNumber && bIsNumber {
		write(L, o.A, tables.Number(o.apply(float64(a), float64(b))))
	} else {
		write(L, o.A, o.m.arithmetic(o.event, o.apply, lhs, rhs))
	}
	return proceed
}

// arithmetic is the general case of an operator: numeric strings, then metamethods.
func (m *Machine) arithmetic(event string, apply func(a, b float64) float64, lhs, rhs lua.LValue) lua.LValue {
	a, aOK := m.ToNumber(lhs)
	b, bOK := m.ToNumber(rhs)
	if aOK && bOK {
		return tables.Number(apply(a, b))
	}
	method := m.eitherMetamethod(lhs, rhs, event)
	if tables.IsNil(method) {
		m.badArithmetic(lhs, rhs)
	}
	return m.Apply(method, lhs, rhs)
}

func (m *Machine) eitherMetamethod(lhs, rhs lua.LValue, event string) lua.LValue {
	if method := m.Metamethod(lhs, event); !tables.IsNil(method) {
		return method
	}
	return m.Metamethod(rhs, event)
}

// stringArithmetic is the metatable that the interpreter's own instructions see
// on strings. It keeps them from reading numerals by Go's rules.
func (m *Machine) stringArithmetic() *lua.LTable {
	meta := tables.New(0, 5)
	for event, apply := range map[string]func(a, b float64) float64{
		"__add": func(a, b float64) float64 { return a + b },
		"__sub": func(a, b float64) float64 { return a - b },
		"__mul": func(a, b float64) float64 { return a * b },
		"__div": func(a, b float64) float64 { return a / b },
		"__unm": func(a, _ float64) float64 { return -a },
	} {
		method := m.L.NewFunction(func(L *lua.LState) int {
			L.Push(m.arithmetic(event, apply, L.Get(1), L.Get(-1)))
			return 1
		})
		method.Env = meta // marks it for culprit
		meta.RawSetString(event, method)
	}
	return meta
}

type lengthOp struct{ op }

func (o *lengthOp) Type() lua.LValueType {
	L := o.m.L
	write(L, o.A, o.m.length(read(L, &o.B)))
	return proceed
}

func (m *Machine) length(v lua.LValue) lua.LValue {
	switch v := v.(type) {
	case *lua.LTable:
		return tables.Int(tables.Len(v))
	case lua.LString:
		return tables.Int(len(v))
	}
	if proxy := AsProxy(v); proxy != nil {
		return tables.Int(proxy.Len(m.L))
	}
	method := m.Metamethod(v, "__len")
	if tables.IsNil(method) {
		m.badOperand("get length of", 0, v)
	}
	return m.Apply(method, v)
}

type listOp struct{ op }

func (o *listOp) Type() lua.LValueType {
	template := o.B.Constant.(*lua.LTable)
	n := tables.Len(template)
	o.m.Charge(n)
	list := tables.New(n, 0)
	for i := 1; i <= n; i++ {
		list.RawSetInt(i, template.RawGetInt(i))
	}
	write(o.m.L, o.A, list)
	return proceed
}

type settleOp struct{ op }

func (o *settleOp) Type() lua.LValueType {
	o.m.Charge(addCost * tables.Rebuild(o.m.L.Get(o.A+1).(*lua.LTable)))
	return proceed
}

type forStartOp struct{ op }

func (o *forStartOp) Type() lua.LValueType {
	L := o.m.L
	var bounds [3]float64
	for i, what := range [...]string{"initial value", "limit", "step"} {
		v := L.Get(o.A + 1 + i)
		x, ok := o.m.ToNumber(v)
		if !ok {
			o.m.Raise("'for' %s must be a number", what)
		}
		if _, ok := v.(lua.LString); ok {
			write(L, o.A+i, lua.LNumber(x))
		}
		bounds[i] = x
	}
	first, limit, rising := bounds[0], bounds[1], !math.Signbit(bounds[2]) || math.IsNaN(bounds[2])
	if rising && first <= limit || !rising && first >= limit {
		write(L, o.A+3, L.Get(o.A+1))
		return skip
	}
	return proceed
}
