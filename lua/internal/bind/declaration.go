package bind

import (
	"fmt"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

// A call that declares something, such as a handler or an entity type, changes state that
// lives in Go. A save keeps the call instead, and a load makes it again, so that what a
// stranger's save declares passes the same checks as what a mod does.

// declarer names one mod's copy of a function that declares, or a method if mod is nil.
type declarer struct {
	mod  *Mod
	name string
}

// watched wraps the body of a function that declares.
func (rt *Runtime) watched(body func(Call) int) func(Call) int {
	return func(c Call) int {
		if rt.OnDeclare == nil {
			return body(c)
		}
		return rt.OnDeclare(c, body)
	}
}

// Name returns the name of the function that is being called.
func (c Call) Name() string { return c.fn.Name }

// Redeclare makes a declaring call again, as if from origin, whose mod must be loaded.
func (rt *Runtime) Redeclare(name string, origin ecs.Origin, args []vm.Value) (vm.Value, error) {
	m := rt.Mod(origin.Mod)
	fn, known := rt.declarers[declarer{m, name}]
	if !known {
		fn, known = rt.declarers[declarer{nil, name}]
	}
	if !known {
		return vm.Nil, fmt.Errorf("%.40q declares nothing", name)
	}
	rt.redeclaring = &origin
	defer func() { rt.redeclaring = nil }()
	results, err := m.Call(fn.Function(), args)
	return first(results), err
}

// Redeclaring says whether a load is making a call again. The events that the
// call once set off have had their effect.
func (rt *Runtime) Redeclaring() bool { return rt.redeclaring != nil }

// A Resumable is the code of native closures that a save can hold, such as an iterator's.
// Such a closure keeps all its state in its upvalues.
type Resumable struct {
	// Proto's name is kept in saves.
	Proto *vm.Proto
	// Holds has a test for each upvalue, as a save may put anything there.
	Holds []func(vm.Value) bool
}
