package stdlib

import (
	"cmp"
	"strings"

	"github.com/umg/umg/lua/internal/vm"
)

const tracebackCost, getinfoCost = 1000, 200

func (lib *library) debug() functions {
	return functions{
		"traceback": traceback, "getinfo": lib.getinfo,
		"getmetatable": lib.getmetatable, // __metatable may guard another mod's
		"gethook":      func(c vm.Call) int { return c.Return(vm.Nil, vm.String(""), vm.Int(0)) },
		"sethook":      sethook,
	}
}

// sethook is for libraries that switch hooks off for a while. None can be set.
func sethook(c vm.Call) int {
	if c.Arg(1).Function() != nil || c.Arg(2).Function() != nil {
		c.Raise("debug.sethook cannot set a hook; use umg profile to time code, or a coroutine to spread it over ticks")
	}
	return 0
}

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

// getinfo is debug.getinfo([co,] function or level, options).
func (lib *library) getinfo(c vm.Call) int {
	c.Charge(getinfoCost)
	first, co := 1, c.Arg(1).Thread()
	if co != nil {
		first = 2
	}
	frame := vm.Frame{Fn: c.Arg(first).Function()}
	running := frame.Fn == nil
	if running {
		level, isNumber := c.ToNumber(c.Arg(first))
		if !isNumber {
			c.BadArgument(first, "function or level expected")
		}
		var found bool
		if frame, found = c.Frame(co, integerArg(c, first)); !found || level < 0 {
			return c.ReturnOne(vm.Nil)
		}
	}
	info, options := c.NewTable(0, 8), textOr(c, first+1, "flnSu")
	if strings.Trim(options, "flnSuL") != "" {
		c.BadArgument(first+1, "invalid option")
	}
	c.ChargeBytes(len(options))
	wants := func(option string) bool { return strings.Contains(options, option) }
	if wants("S") {
		describeSource(info, frame.Fn)
	}
	if wants("l") {
		info.SetString("currentline", vm.Int(cmp.Or(frame.Line, -1)))
	}
	if wants("u") {
		describeVariables(info, frame.Fn)
	}
	if wants("n") {
		describeName(info, frame, running)
	}
	// A function on the stack may be one that another mod keeps to itself.
	if wants("f") && (!running || frame.Fn.Proto.Mod == lib.mod) {
		info.SetString("func", frame.Fn.Value())
	}
	if wants("L") && !frame.Fn.IsNative() {
		info.SetString("activelines", activeLines(c, frame.Fn.Proto))
	}
	return c.ReturnOne(info.Value())
}

func describeSource(info *vm.Table, fn *vm.Function) {
	what, source, file := "C", "=[C]", "[C]"
	first, last := -1, -1
	if p := fn.Proto; !fn.IsNative() {
		what, source, file = "Lua", cmp.Or(p.Source, "@"+p.File), p.File
		first, last = p.Line, p.LastLine
		if first == 0 {
			what = "main"
		}
	}
	info.SetString("what", vm.String(what))
	info.SetString("source", vm.String(source))
	info.SetString("short_src", vm.String(file))
	info.SetString("linedefined", vm.Int(first))
	info.SetString("lastlinedefined", vm.Int(last))
}

func describeVariables(info *vm.Table, fn *vm.Function) {
	info.SetString("nups", vm.Int(len(fn.Upvalues)))
	info.SetString("nparams", vm.Int(fn.Proto.Params))
	info.SetString("isvararg", vm.Bool(fn.Proto.Vararg || fn.IsNative()))
}

func describeName(info *vm.Table, frame vm.Frame, running bool) {
	var name vm.Name
	if running {
		name = frame.Name()
	}
	if name.Name != "" {
		info.SetString("name", vm.String(name.Name))
	}
	info.SetString("namewhat", vm.String(name.Kind))
}

func activeLines(c vm.Call, p *vm.Proto) vm.Value {
	c.Charge(4 * len(p.Lines))
	lines := c.NewTable(0, 0)
	for _, line := range p.Lines[1:] {
		lines.Set(vm.Int(int(line)), vm.True)
	}
	return lines.Value()
}
