// Package columns runs plain Lua loops over groups a chunk of rows at a time.
//
// A loop goes through three stages:
//
//   - As its file loads, the body is translated to a small tree (translate.go), and
//     the loop is rewritten to offer itself to this package first (rewrite.go).
//   - When it first meets an archetype, the tree is evaluated symbolically
//     (eval.go, access.go, call.go, math.go). Types are known by then, so what comes out
//     is a straight line of vector operations, with masks in place of branches
//     (graph.go, program.go). The outer values that it assumed are its guards (input.go).
//   - Each chunk is worked out beside the columns (machine.go, load.go), and only
//     then committed (run.go, commit.go), on several cores if there are many (share.go).
//
// Compiled code raises no errors and handles no odd cases. It marks such rows as
// trapped, commits the rows before the first of them, and lets the interpreter
// run the original body from there. So results, errors and their order are the
// interpreter's own.
package columns

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/sandbox"
)

// Host is what the compiler needs to know of the bindings.
type Host interface {
	// Unwrap returns what a value stands for, or the zero Object.
	Unwrap(vm.Value) Object
	// EntityValue returns an entity's Lua value.
	EntityValue(ecs.Entity) vm.Value
	// IsEntityMethod says whether an entity that lacks a component of this name gives a function for it.
	IsEntityMethod(name string) bool
	// ReadOnly says whether changing the world is an error just now.
	ReadOnly() bool
	// Now returns the simulated time.
	Now() float64
}

// Object is a group, an entity, or the view of one of an entity's records.
type Object struct {
	Group  *ecs.Group
	Entity *ecs.Ref
	Record *ecs.Component
}

// Compiler compiles and runs the loops of one world.
type Compiler struct {
	host      Host
	world     ecs.Store
	vm        *vm.Machine
	records   []*record
	sandboxes map[*sandbox.Sandbox]bool
	builtins  map[*vm.Function]string // the untouched pure functions, by their paths

	programs map[site][]*program
	kept     int // the size of those, in nodes and terms

	// No Lua runs inside a compiled loop, so all loops share these.
	entry    entry
	machine  machine
	parallel parallel
}

// New returns a compiler with no loops.
func New(world ecs.Store, interpreter *vm.Machine, host Host) *Compiler {
	return &Compiler{host: host, world: world, vm: interpreter, sandboxes: map[*sandbox.Sandbox]bool{},
		builtins: map[*vm.Function]string{}, programs: map[site][]*program{}}
}

// Loops describes the loops that are known to be over groups, in order of loading.
func (c *Compiler) Loops() []script.Loop {
	var reports []script.Loop
	for _, l := range c.records {
		if l.overGroup || c.leadsToGroup(l.subject, l.globals) {
			report := l.Loop
			report.Fallbacks = slices.SortedStableFunc(slices.Values(l.Fallbacks), func(a, b script.Fallback) int { return cmp.Compare(b.Rows, a.Rows) })
			reports = append(reports, report)
		}
	}
	return reports
}

type obstacle = script.Obstacle

// maxReason keeps a mod's own long names from swamping a reason.
const maxReason = 240

func explain(line int, format string, args ...any) obstacle {
	return obstacle{Line: line, Reason: hint.Printable(fmt.Sprintf("%.*s", maxReason, fmt.Sprintf(format, args...)))}
}

// record is what is kept for good about one for statement in a mod's code.
type record struct {
	script.Loop
	globals   *vm.Table
	subject   *path // what it walks, if that has a name
	overGroup bool  // it has been seen to be
}

// loop is a for statement that has been compiled.
type loop struct {
	*record
	compiler *Compiler
	body     *body
	inputs   map[source]*input
	rest     int // see restingRuns
}

// maxFallbacks is how many reasons one loop keeps count of.
const maxFallbacks = 32

func (l *record) noteFallback(why obstacle, rows int) {
	at := slices.IndexFunc(l.Fallbacks, func(f script.Fallback) bool { return f.Obstacle == why })
	if at >= 0 {
		l.Fallbacks[at].Rows += rows
	} else if len(l.Fallbacks) < maxFallbacks {
		l.Fallbacks = append(l.Fallbacks, script.Fallback{Obstacle: why, Rows: rows})
	}
}
