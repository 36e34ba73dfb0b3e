package stdlib

import (
	"strings"

	"github.com/umg/umg/lua/internal/vm"
)

// Instructions billed for compiling: once, and for each byte.
const compileCost, compileByteCost = 500, 10

func (lib *library) environment() functions {
	return functions{"load": lib.load, "loadstring": lib.load, "getfenv": lib.getfenv, "setfenv": lib.setfenv}
}

// load is load(text or reader, name, mode, env).
func (lib *library) load(c vm.Call) int {
	if c.Arg(1).Function() != nil {
		return c.Suspendable(func(c vm.Call) int { return lib.loadText(c, readAll(c), "=(load)") })
	}
	return lib.loadText(c, textArg(c, 1), textArg(c, 1))
}

func (lib *library) loadText(c vm.Call, text, name string) int {
	if !strings.Contains(textOr(c, 3, "t"), "t") {
		return c.Return(vm.Nil, vm.String("attempt to load chunk with wrong mode"))
	}
	c.Charge(compileCost + compileByteCost*len(text))
	fn, err := lib.host.Compile(text, chunkName(textOr(c, 2, name)))
	if err != nil {
		return c.Return(vm.Nil, vm.String(err.Error()))
	}
	if !c.Arg(4).IsNil() {
		fn.Env = tableArg(c, 4)
	}
	return c.ReturnOne(fn.Value())
}

func readAll(c vm.Call) string {
	text := c.NewBuilder()
	for {
		piece := c.Apply(c.Arg(1)).Text()
		if piece == "" {
			return text.Value().Text()
		}
		text.Add(piece)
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

// ownFunction returns the function or stack level in the first argument, or nil if that
// is not this mod's code.
func (lib *library) ownFunction(c vm.Call) *vm.Function {
	fn := c.Arg(1).Function()
	if fn == nil {
		level := integerOr(c, 1, 1)
		frame, ok := c.Frame(nil, max(level, 0))
		if !ok || level < 0 {
			c.BadArgument(1, "invalid level")
		}
		fn = frame.Fn
	}
	if fn.Proto.Mod != lib.mod {
		return nil
	}
	return fn
}

func (lib *library) getfenv(c vm.Call) int {
	if fn := lib.ownFunction(c); fn != nil {
		return c.ReturnOne(fn.Env.Value())
	}
	return c.ReturnOne(lib.mod.Globals.Value())
}

func (lib *library) setfenv(c vm.Call) int {
	env, fn := tableArg(c, 2), lib.ownFunction(c)
	if fn == nil {
		c.Raise("'setfenv' cannot change the environment of the engine's or another mod's function")
	}
	fn.Env = env
	return c.ReturnOne(fn.Value())
}
