package stdlib

import (
	"cmp"
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/lua/internal/machine"
	"github.com/umg/umg/lua/internal/tables"
)

// arguments checks and converts the arguments of the running Go function.
type arguments struct{ m *machine.Machine }

func (a arguments) bad(i int, why string) {
	frame, _ := a.m.Frame(0)
	name := frame.Name()
	if name == "" && len(frame.Fn.Upvalues) > 0 {
		name = lua.LVAsString(frame.Fn.Upvalues[0].Value())
	}
	if a.m.CalledAsMethod() {
		if i--; i == 0 {
			a.m.Raise("calling '%s' on bad self (%s)", name, why)
		}
	}
	a.m.Raise("bad argument #%d to '%s' (%s)", i, cmp.Or(name, "?"), why)
}

func (a arguments) mistyped(L *lua.LState, i int, want string) {
	got := machine.TypeName(L.Get(i))
	if i > L.GetTop() {
		got = "no value"
	}
	a.bad(i, want+" expected, got "+got)
}

func absent(L *lua.LState, i int) bool { return tables.IsNil(L.Get(i)) }

func (a arguments) value(L *lua.LState, i int) lua.LValue {
	if i > L.GetTop() {
		a.bad(i, "value expected")
	}
	return L.Get(i)
}

func (a arguments) number(L *lua.LState, i int) float64 {
	v := L.Get(i)
	if x, ok := v.(lua.LNumber); ok {
		return float64(x)
	}
	x, ok := a.m.ToNumber(v)
	if !ok {
		a.mistyped(L, i, "number")
	}
	return x
}

// integer truncates, to a range in which sums cannot overflow.
func (a arguments) integer(L *lua.LState, i int) int {
	x := a.number(L, i)
	if x != x {
		return math.MinInt32
	}
	return int(max(-1<<52, min(x, 1<<52)))
}

func (a arguments) integerOr(L *lua.LState, i, otherwise int) int {
	if absent(L, i) {
		return otherwise
	}
	return a.integer(L, i)
}

func (a arguments) text(L *lua.LState, i int) string {
	switch v := L.Get(i).(type) {
	case lua.LString:
		return string(v)
	case lua.LNumber:
		return number.Format(float64(v))
	}
	a.mistyped(L, i, "string")
	return ""
}

func (a arguments) textOr(L *lua.LState, i int, otherwise string) string {
	if absent(L, i) {
		return otherwise
	}
	return a.text(L, i)
}

func (a arguments) function(L *lua.LState, i int) *lua.LFunction {
	fn, ok := L.Get(i).(*lua.LFunction)
	if !ok {
		a.mistyped(L, i, "function")
	}
	return fn
}

// realTable refuses a proxy.
func (a arguments) realTable(L *lua.LState, i int) *lua.LTable {
	t, ok := L.Get(i).(*lua.LTable)
	if !ok && machine.AsProxy(L.Get(i)) != nil {
		a.bad(i, "a plain table expected, got a value of the engine's")
	} else if !ok {
		a.mistyped(L, i, "table")
	}
	return t
}

// A container is a table or a proxy, read and written raw.
type container struct {
	m     *machine.Machine
	value lua.LValue
	table *lua.LTable
	proxy machine.Proxy
}

func (a arguments) container(L *lua.LState, i int) container {
	c := container{m: a.m, value: L.Get(i)}
	if c.table, _ = c.value.(*lua.LTable); c.table == nil {
		if c.proxy = machine.AsProxy(c.value); c.proxy == nil {
			a.mistyped(L, i, "table")
		}
	}
	return c
}

func (c *container) len() int {
	if c.table != nil {
		return tables.Len(c.table)
	}
	return c.proxy.Len(c.m.L)
}

func (c *container) item(i int) lua.LValue { return c.m.Item(c.value, i) }

func (c *container) setItem(i int, v lua.LValue) {
	if c.table != nil && !tables.IsNil(v) && !tables.IsNil(c.table.RawGetInt(i)) {
		c.table.RawSetInt(i, v)
	} else {
		c.set(tables.Int(i), v)
	}
}

func (c *container) get(key lua.LValue) lua.LValue {
	if c.table != nil {
		return tables.Get(c.table, key)
	}
	return c.proxy.Get(c.m.L, key)
}

func (c *container) set(key, v lua.LValue) {
	if c.table != nil {
		c.m.RawSet(c.table, key, v)
	} else {
		c.proxy.Set(c.m.L, key, v)
	}
}
