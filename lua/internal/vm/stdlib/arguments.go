package stdlib

import (
	"math"

	"github.com/umg/umg/lua/internal/vm"
)

// maxResults bounds the values from one unpack or string.byte.
const maxResults = 8000

func valueArg(c vm.Call, i int) vm.Value {
	if i > len(c.Args) {
		c.BadArgument(i, "value expected")
	}
	return c.Args[i-1]
}

func numberArg(c vm.Call, i int) float64 {
	if i <= len(c.Args) && c.Args[i-1].IsNumber() {
		return c.Args[i-1].Float()
	}
	return convertNumber(c, i)
}

func convertNumber(c vm.Call, i int) float64 {
	x, ok := c.ToNumber(c.Arg(i))
	if !ok {
		c.Mistyped(i, "number")
	}
	return x
}

// integerArg truncates, to a range in which sums cannot overflow.
func integerArg(c vm.Call, i int) int {
	const most = 1 << 52
	switch x := numberArg(c, i); {
	case x > -most && x < most:
		return int(x)
	case x > 0:
		return most
	case x < 0:
		return -most
	}
	return math.MinInt32
}

func integerOr(c vm.Call, i, otherwise int) int {
	if c.Arg(i).IsNil() {
		return otherwise
	}
	return integerArg(c, i)
}

func textArg(c vm.Call, i int) string {
	if text, ok := c.Arg(i).AsString(); ok {
		return text
	}
	if !c.Arg(i).IsNumber() {
		c.Mistyped(i, "string")
	}
	return c.Arg(i).String()
}

func textOr(c vm.Call, i int, otherwise string) string {
	if c.Arg(i).IsNil() {
		return otherwise
	}
	return textArg(c, i)
}

func functionArg(c vm.Call, i int) *vm.Function {
	fn := c.Arg(i).Function()
	if fn == nil {
		c.Mistyped(i, "function")
	}
	return fn
}

// tableArg refuses a proxy.
func tableArg(c vm.Call, i int) *vm.Table {
	t := c.Arg(i).Table()
	if t == nil && c.Arg(i).Proxy() != nil {
		c.BadArgument(i, "a plain table expected, got a value of the engine's")
	} else if t == nil {
		c.Mistyped(i, "table")
	}
	return t
}

// A container is a table or a proxy, read and written raw.
type container struct {
	m     *vm.Machine
	value vm.Value
}

func containerArg(c vm.Call, i int) container {
	v := c.Arg(i)
	if v.Table() == nil && v.Proxy() == nil {
		c.Mistyped(i, "table")
	}
	return container{c.Machine, v}
}

func (c container) len() int {
	if t := c.value.Table(); t != nil {
		return t.Len()
	}
	return c.value.Proxy().Len()
}

func (c container) item(i int) vm.Value { return c.m.Item(c.value, i) }

func (c container) setItem(i int, v vm.Value) { c.set(vm.Int(i), v) }

func (c container) get(key vm.Value) vm.Value {
	if t := c.value.Table(); t != nil {
		return t.Get(key)
	}
	return c.value.Proxy().Get(key)
}

func (c container) set(key, v vm.Value) {
	if t := c.value.Table(); t != nil {
		c.m.RawSet(t, key, v)
	} else {
		c.value.Proxy().Set(key, v)
	}
}
