// Package columns runs plain Lua loops over groups a chunk of rows at a time, with the
// interpreter's results. Read loop.go first, then builder.go.
//
// The interpreter offers a loop between two iterations (loop.go), and it is taken where that
// has been paying (site.go). For each archetype:
//
//  1. The body is evaluated symbolically, with the types that it meets there (builder.go,
//     statement.go, expression.go). Calls are inlined (inline.go, builtin.go), inner loops are
//     unrolled (unroll.go), and entities, tables and outer variables are reached through
//     entity.go, store.go, table.go and carried.go. Out comes a graph of vector operations, with
//     masks for branches (graph.go), and guards on what was assumed (input.go, guard.go).
//  2. What one row hands to the next is split off (recurrence.go), and the graph is
//     simplified (optimise.go), put in order (schedule.go) and priced (cost.go).
//  3. Each chunk is worked out beside the columns (machine.go, load.go, scan.go), and only
//     then committed (commit.go), on several cores if there are many (parallel.go).
//
// Compiled code raises no errors and handles no odd cases. A row that needs either is
// trapped: the rows before it are committed, nothing of its own is, and the interpreter
// runs the whole body for it. So results, errors and their order are the interpreter's own.
package columns

import (
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

// Host is what the compiler needs to know of the bindings.
type Host interface {
	// Group returns the group that a value stands for, or nil.
	Group(vm.Value) *ecs.Group
	// EntityValue returns an entity's Lua value, or nil if it is gone.
	EntityValue(ecs.Entity) vm.Value
	// IsEntityMethod says whether an entity that lacks a component of this name gives a function for it.
	IsEntityMethod(name string) bool
	// ReadOnly says whether changing the world is an error just now.
	ReadOnly() bool
	// Now returns the simulated time.
	Now() float64
}

// Compiler compiles and runs the loops of one world.
type Compiler struct {
	host     Host
	world    ecs.Store
	vm       *vm.Machine
	builtins map[*vm.Function]builtin
	reports  []*report

	sites        map[siteKey]*site
	kept         int // the size of their programs, in nodes
	declarations int // of the world, when the sites were last forgotten

	// No Lua runs inside compiled code, so all loops share these.
	entry    entry
	machine  machine
	parallel parallel
}

// New returns a compiler that takes the loops which an interpreter offers.
func New(world ecs.Store, interpreter *vm.Machine, host Host) *Compiler {
	c := &Compiler{
		host: host, world: world, vm: interpreter,
		builtins: map[*vm.Function]builtin{}, sites: map[siteKey]*site{},
	}
	interpreter.OfferLoops(c.take)
	return c
}
