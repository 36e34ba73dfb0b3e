package vm

import (
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/codegen"
	"github.com/umg/umg/lua/internal/machine"
	"github.com/umg/umg/lua/internal/source"
	"github.com/umg/umg/lua/internal/stdlib"
)

// A Sandbox is one mod's view of the world: its own globals and libraries.
type Sandbox struct {
	Name    string
	Globals *lua.LTable

	vm      *VM
	mod     *machine.Mod
	modules *lua.LTable
}

type exposed struct {
	mod, name string
	value     lua.LValue
}

// NewSandbox adds a mod. random is asked for the generator on each use.
func (v *VM) NewSandbox(name string, random func() *rand.PCG) *Sandbox {
	mod := v.machine.NewMod(name)
	s := &Sandbox{Name: name, Globals: mod.Globals, vm: v, mod: mod}
	s.modules = stdlib.Open(v.machine, mod, stdlib.Host{
		Print:   func(text string) { v.options.Print(name, text) },
		Now:     v.options.Now,
		Random:  random,
		Compile: s.compile,
	})
	for _, e := range v.exposed {
		s.receive(e)
	}
	v.sandboxes = append(v.sandboxes, s)
	return s
}

// Module returns a standard module, such as "bit" or "table.new", or lua.LNil.
func (s *Sandbox) Module(name string) lua.LValue { return s.modules.RawGetString(name) }

// Expose gives a global to every sandbox, present and future, that has none of
// that name. Each gets its own variable, so assigning to it stays private.
func (s *Sandbox) Expose(name string, value lua.LValue) {
	e := exposed{s.Name, name, value}
	s.vm.exposed = append(s.vm.exposed, e)
	for _, other := range s.vm.sandboxes {
		other.receive(e)
	}
}

func (s *Sandbox) receive(e exposed) {
	if s.Globals.RawGetString(e.name) == lua.LNil {
		s.Globals.RawSetString(e.name, e.value)
	}
}

// Constant returns an expression for a value that mods can neither see nor
// shadow, for Options.Transform.
func Constant(value lua.LValue) ast.Expr { return &codegen.Constant{Value: value} }

// Compile turns Lua text into a function that runs in the sandbox. The error,
// if any, is an *Error.
func (s *Sandbox) Compile(text []byte, chunkName string) (*lua.LFunction, error) {
	return s.compile(string(text), chunkName)
}

func (s *Sandbox) compile(text, chunkName string) (*lua.LFunction, error) {
	chunk, err := source.Parse(text)
	var proto *lua.FunctionProto
	if err == nil {
		if transform := s.vm.options.Transform; transform != nil {
			chunk = transform(s, chunkName, chunk)
		}
		proto, err = codegen.Compile(chunk, chunkName, s.mod)
	}
	if err != nil {
		return nil, &Error{Mod: s.Name, File: chunkName, Line: err.Line, Message: err.Message}
	}
	return &lua.LFunction{Proto: proto, Env: s.Globals}, nil
}

// Random is math.random on a generator, with L's arguments from index first on.
func Random(L *lua.LState, generator *rand.PCG, first int) float64 {
	return stdlib.Random(L, generator, first)
}
