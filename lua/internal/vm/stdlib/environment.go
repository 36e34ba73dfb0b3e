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
		return c.Suspendable(lib.loadPieces)
	}
	return lib.loadText(c, textArg(c, 1), textArg(c, 1))
}

func (lib *library) loadText(c vm.Call, text, name string) int {
	if !strings.Contains(textOr(c, 3, "t"), "t") {
		return c.Return(vm.Nil, vm.String("attempt to load chunk with wrong mode"))
	}
	c.Charge(compileCost + compileByteCost*len(text))
	name = textOr(c, 2, name)
	fn, err := lib.host.Compile(text, chunkName(name))
	if err != nil {
		return c.Return(vm.Nil, vm.String(err.Error()))
	}
	setSource(fn.Proto, name)
	if c.Arg(4).Type() == vm.KindTable {
		fn.Env = tableArg(c, 4)
	}
	return c.ReturnOne(fn.Value())
}

func setSource(p *vm.Proto, source string) {
	p.Source = source
	for _, inner := range p.Protos {
		setSource(inner, source)
	}
}

// loadPieces loads what a reader returns. An error of the reader's is a result, as one of syntax is.
func (lib *library) loadPieces(c vm.Call) int {
	text := c.NewBuilder()
	for {
		results := c.Invoke(protected, c.Arg(1))
		piece := vm.Nil
		if len(results) > 1 {
			piece = results[1]
		}
		switch {
		case !results[0].Truthy():
			return c.Return(vm.Nil, piece)
		case piece.IsNil() || piece.IsString() && piece.Text() == "":
			return lib.loadText(c, text.Value().Text(), "=(load)")
		case !piece.IsText():
			return c.Return(vm.Nil, vm.String(c.Place(1)+"reader function must return a string"))
		}
		text.AddText(piece)
	}
}

var protected = vm.NewNative("load", pcall).Value()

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
