package stdlib

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/machine"
)

// Instructions billed for compiling: once, and for each byte.
const compileCost, compileByteCost = 500, 10

func (lib *library) environment() functions {
	return functions{"load": lib.load, "loadstring": lib.load, "getfenv": lib.getfenv, "setfenv": lib.setfenv}
}

// load is load(text or reader, name, mode, env).
func (lib *library) load(L *lua.LState) int {
	var text string
	name := "=(load)"
	if reader, ok := L.Get(1).(*lua.LFunction); ok {
		text = lib.readAll(reader)
	} else {
		text = lib.text(L, 1)
		name = text
	}
	if !strings.Contains(lib.textOr(L, 3, "t"), "t") {
		return push(L, lua.LNil, lua.LString("attempt to load chunk with wrong mode"))
	}
	lib.m.Charge(compileCost + compileByteCost*len(text))
	fn, err := lib.host.Compile(text, chunkName(lib.textOr(L, 2, name)))
	if err != nil {
		return push(L, lua.LNil, lua.LString(err.Error()))
	}
	if !absent(L, 4) {
		fn.Env = lib.realTable(L, 4)
	}
	return push(L, fn)
}

func (lib *library) readAll(reader *lua.LFunction) string {
	text := builder{m: lib.m}
	for {
		piece, _ := lib.m.Apply(reader).(lua.LString)
		if piece == "" {
			return text.String()
		}
		text.add(string(piece))
	}
}

// chunkName is the name that errors show for a loaded chunk.
func chunkName(name string) string {
	const most = 45
	if strings.HasPrefix(name, "=") || strings.HasPrefix(name, "@") {
		return strings.Clone(name[1:min(len(name), 2*most)])
	}
	if line, _, more := strings.Cut(name, "\n"); more || len(line) > most {
		name = line[:min(len(line), most)] + "..."
	}
	return `[string "` + name + `"]`
}

// ownFunction returns the function or stack level in the first argument, or nil
// if that is not this mod's code.
func (lib *library) ownFunction(L *lua.LState) *lua.LFunction {
	fn, ok := L.Get(1).(*lua.LFunction)
	if !ok {
		level := lib.integerOr(L, 1, 1)
		frame, ok := lib.m.Frame(max(level, 0))
		if !ok || level < 0 {
			lib.bad(1, "invalid level")
		}
		fn = frame.Fn
	}
	if machine.OwnerOf(fn) != lib.mod {
		return nil
	}
	return fn
}

func (lib *library) getfenv(L *lua.LState) int {
	if fn := lib.ownFunction(L); fn != nil {
		return push(L, fn.Env)
	}
	return push(L, lib.mod.Globals)
}

func (lib *library) setfenv(L *lua.LState) int {
	env, fn := lib.realTable(L, 2), lib.ownFunction(L)
	if fn == nil {
		lib.m.Raise("'setfenv' cannot change the environment of the engine's or another mod's function")
	}
	fn.Env = env
	return push(L, fn)
}
