// Package sandbox joins the Lua machine to its compiler and library: it gives each mod
// globals of its own, and turns the mod's text into functions that run in them.
package sandbox

import (
	"math/rand/v2"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/codegen"
	"github.com/umg/umg/lua/internal/vm/gopher"
	"github.com/umg/umg/lua/internal/vm/source"
	"github.com/umg/umg/lua/internal/vm/stdlib"
)

// Options configure a Set. Every field is optional.
type Options struct {
	// Print gets each line that a mod prints, raw and without its newline.
	Print func(mod, text string)
	// Now is the simulated clock, in seconds.
	Now func() float64
	// Transform sees each chunk before it is compiled, and returns the statements to
	// compile. No node may stand in the tree twice.
	Transform func(s *Sandbox, chunkName string, chunk []ast.Stmt) []ast.Stmt
	// Gopher runs the code on gopher-lua's interpreter.
	Gopher bool
}

// A Set is the sandboxes of one machine.
type Set struct {
	machine   *vm.Machine
	options   Options
	gopher    *gopher.Backend // nil if the machine runs the code itself
	sandboxes []*Sandbox
	exposed   []exposed
}

// A Sandbox is one mod's view of the world: its own globals and libraries.
type Sandbox struct {
	*vm.Mod
	// Modules is package.loaded. It starts with the standard ones, such as "bit" and "table.new".
	Modules *vm.Table

	set     *Set
	offered map[string]vm.Value
}

type exposed struct {
	mod, name string
	value     vm.Value
}

// NewSet returns a set with no mods.
func NewSet(machine *vm.Machine, options Options) *Set {
	if options.Print == nil {
		options.Print = func(string, string) {}
	}
	if options.Now == nil {
		options.Now = func() float64 { return 0 }
	}
	set := &Set{machine: machine, options: options}
	if options.Gopher {
		set.gopher = gopher.New(machine)
	}
	return set
}

// Roots reports the values that the set holds, for vm.Options.Roots.
func (set *Set) Roots(visit func(mod string, value vm.Value)) {
	for _, e := range set.exposed {
		visit(e.mod, e.value)
	}
	for _, s := range set.sandboxes {
		visit(s.Name, s.Modules.Value())
	}
}

// Add adds a mod. random is asked for the generator on each use.
func (set *Set) Add(name string, random func() *rand.PCG) *Sandbox {
	s := &Sandbox{Mod: set.machine.NewMod(name), set: set, offered: map[string]vm.Value{}}
	s.Modules = stdlib.Open(set.machine, s.Mod, stdlib.Host{
		Print:   func(text string) { set.options.Print(name, text) },
		Now:     set.options.Now,
		Random:  random,
		Compile: s.Compile,
	})
	for _, e := range set.exposed {
		s.receive(e)
	}
	set.sandboxes = append(set.sandboxes, s)
	return s
}

// Expose gives a global to every sandbox, present and future, that has none of
// that name. Each gets its own variable, so assigning to it stays private.
func (s *Sandbox) Expose(name string, value vm.Value) {
	e := exposed{s.Name, name, value}
	s.set.exposed = append(s.set.exposed, e)
	for _, other := range s.set.sandboxes {
		other.receive(e)
	}
}

func (s *Sandbox) receive(e exposed) {
	if s.Globals.GetString(e.name).IsNil() || s.isOffered(e.name) {
		s.Globals.SetString(e.name, e.value)
	}
}

// Compile turns Lua text into a function that runs in the sandbox. The error, if
// any, is a *vm.Error.
func (s *Sandbox) Compile(text, chunkName string) (*vm.Function, error) {
	chunk, err := source.Parse(text)
	var proto *vm.Proto
	if err == nil {
		if transform := s.set.options.Transform; transform != nil {
			chunk = transform(s, chunkName, chunk)
		}
		proto, err = codegen.Compile(s.set.machine, s.Mod, chunk, chunkName)
	}
	if err == nil && s.set.gopher != nil {
		err = s.set.gopher.Adopt(proto)
	}
	if err != nil {
		return nil, &vm.Error{Mod: s.Name, File: chunkName, Line: err.Line, Message: err.Message}
	}
	return vm.NewClosure(proto, s.Globals), nil
}
