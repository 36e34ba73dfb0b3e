package stdlib

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/machine"
	"github.com/umg/umg/lua/internal/tables"
)

const tracebackCost, getinfoCost = 1000, 200

func (lib *library) debug() functions {
	return functions{"traceback": lib.traceback, "getinfo": lib.getinfo}
}

// traceback is debug.traceback([co,] message, level).
func (lib *library) traceback(L *lua.LState) int {
	first, level := 1, 1
	co, _ := L.Get(1).(*machine.Coroutine)
	if co != nil {
		first = 2
		if co != lib.m.Running() {
			level = 0
		}
	}
	text := builder{m: lib.m}
	if lua.LVCanConvToString(L.Get(first)) {
		text.add(lib.text(L, first))
		text.add("\n")
	} else if !absent(L, first) {
		return push(L, L.Get(first))
	}
	level = max(lib.integerOr(L, first+1, level), 0)
	lib.m.Charge(tracebackCost)
	text.add(lib.m.Traceback(co, level))
	return pushString(L, text.String())
}

// getinfo tells where a function or stack level is. It leaves out the function
// itself, which may be another mod's.
func (lib *library) getinfo(L *lua.LState) int {
	lib.m.Charge(getinfoCost)
	info := tables.New(0, 8)
	fn, isFunction := L.Get(1).(*lua.LFunction)
	line := -1
	if !isFunction {
		frame, ok := lib.m.Frame(max(lib.integer(L, 1), 0))
		if !ok {
			return push(L, lua.LNil)
		}
		if fn = frame.Fn; !fn.IsG {
			line = frame.Line
		}
		if name := frame.Name(); name != "" {
			info.RawSetString("name", lua.LString(name))
		}
	}
	what, prefix, file, first, last := "C", "=", "[C]", -1, -1
	if p := fn.Proto; p != nil {
		what, prefix, file, first, last = "Lua", "@", p.SourceName, p.LineDefined, p.LastLineDefined
		if first == 0 {
			what = "main"
		}
	}
	info.RawSetString("what", lua.LString(what))
	info.RawSetString("source", lua.LString(prefix+file))
	info.RawSetString("short_src", lua.LString(file))
	info.RawSetString("currentline", tables.Int(line))
	info.RawSetString("linedefined", tables.Int(first))
	info.RawSetString("lastlinedefined", tables.Int(last))
	return push(L, info)
}
