package stdlib

import (
	"github.com/umg/umg/lua/internal/vm"
)

const tracebackCost, getinfoCost = 1000, 200

func debugFunctions() functions { return functions{"traceback": traceback, "getinfo": getinfo} }

// traceback is debug.traceback([co,] message, level).
func traceback(c vm.Call) int {
	first, level := 1, 1
	co := c.Arg(1).Thread()
	if co != nil {
		first = 2
		if co != c.Running() {
			level = 0
		}
	}
	message := c.Arg(first)
	if !message.IsText() && !message.IsNil() {
		return c.ReturnOne(message)
	}
	level = max(integerOr(c, first+1, level), 0)
	c.Charge(tracebackCost)
	text := c.NewBuilder()
	if message.IsText() {
		text.AddText(message)
		text.Add("\n")
	}
	text.Add(c.Traceback(co, level))
	return c.ReturnOne(text.Value())
}

// getinfo tells where a function or stack level is. It leaves out the function itself,
// which may be another mod's.
func getinfo(c vm.Call) int {
	c.Charge(getinfoCost)
	info := c.NewTable(0, 8)
	fn, line := c.Arg(1).Function(), -1
	if fn == nil {
		frame, ok := c.Frame(nil, max(integerArg(c, 1), 0))
		if !ok {
			return c.ReturnOne(vm.Nil)
		}
		fn = frame.Fn
		if !fn.IsNative() {
			line = frame.Line
		}
		if name := frame.Name().Name; name != "" {
			info.SetString("name", vm.String(name))
		}
	}
	what, source, file := "C", "=[C]", "[C]"
	first, last := -1, -1
	if p := fn.Proto; !fn.IsNative() {
		what, source, file = "Lua", "@"+p.File, p.File
		first, last = p.Line, p.LastLine
		if first == 0 {
			what = "main"
		}
	}
	info.SetString("what", vm.String(what))
	info.SetString("source", vm.String(source))
	info.SetString("short_src", vm.String(file))
	info.SetString("currentline", vm.Int(line))
	info.SetString("linedefined", vm.Int(first))
	info.SetString("lastlinedefined", vm.Int(last))
	return c.ReturnOne(info.Value())
}
