// Package bind joins Go to mods: it declares what they can call, loads their files,
// and runs their functions. Packages world, events and gobind are built on it.
//
//   - To add a function: put a [Func] in a [Library], and pass that to [Runtime.Declare].
//     The argument checks, editor types and reference follow from the declaration.
//   - To read what a mod passed: [Call], [Pairs], [ListOf].
//   - To run a mod's function later: [Callback]. To call an event: [Runtime.Dispatch].
//
// Read declare.go and call.go first, then callback.go for the way back into Lua.
package bind

import (
	"fmt"
	"reflect"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/game/stage"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/sandbox"
)

// collectInterval is the ticks between two clearings of weak tables.
const collectInterval = 600

// Runtime is the one Lua world of a game.
type Runtime struct {
	*sim.Sim
	VM      *vm.Machine
	Options script.Options
	Stage   *stage.Stage

	// Libraries are what each mod gets its own copy of. NativeLibraries describe
	// the tables of native modules.
	Libraries, NativeLibraries []Library
	// GoClasses describe the Go structs that cross into Lua.
	GoClasses []*Class
	// BindPayload returns the way between Lua and an event's Go struct.
	BindPayload func(reflect.Type) (GoPayload, error)
	// Blanks make a Go object of a class, by its name, for a load to fill.
	Blanks map[string]func() vm.Value
	// Returned is the latest error that a Go function has given Lua.
	Returned error
	// ModAdded, if set, sees each mod once it has its libraries, before any of its code runs.
	ModAdded func(*Mod)
	// Roots report Lua values that other packages hold; see vm.Options.
	Roots []func(visit func(mod string, value vm.Value))

	// OnDeclare, if set, runs the body of each Func that declares.
	OnDeclare func(c Call, body func(Call) int) int
	// Resumables are the native closures that can be saved.
	Resumables []Resumable
	// Iterators are the engine's functions that mods are given though no table holds them.
	// Saves find them by their names.
	Iterators []*vm.Function

	// Mods have been loaded, or are loading, in that order.
	Mods []*Mod
	// Loading is the mod whose files are being loaded, or nil.
	Loading *Mod
	// Defining is the origin of the entity type whose components are being checked.
	Defining ecs.Origin
	// Restored says that a save or a reload has taken the place of @createWorld.
	Restored bool
	// Collecting says that Roots are being asked for in order to clear weak tables.
	Collecting bool
	// Exposed says who gave each shared global.
	Exposed map[string]ecs.Origin
	// Preloads load the modules that Go offers to require, for a mod that has no file of the name.
	Preloads map[string]func(*Mod) vm.Value

	sandboxes     *sandbox.Set
	reserved      map[string]bool // the globals that the engine gives
	exports       []*export
	exposedQuota  Quota
	classes       map[string]*class
	parsed        map[string][]Param
	topics        *Index[*bus.Topic] // those that mods have named
	callbacks     map[*Callback]bool
	declarers     map[declarer]vm.Value
	redeclaring   *ecs.Origin
	overdrafts    []overdraft
	billed        int // how much of the world's effort has been charged
	warnedOfBytes bool

	// The machine copies arguments as a call starts and results as it ends, so
	// calls that nest can share these two.
	arguments, results []vm.Value
	spareArguments     []*Arguments
}

// New returns a runtime with no libraries and no mods.
func New(game *sim.Sim, options script.Options) *Runtime {
	rt := &Runtime{
		Sim:          game,
		Options:      options,
		Exposed:      map[string]ecs.Origin{},
		exposedQuota: exposedQuota,
		Preloads:     map[string]func(*Mod) vm.Value{},
		Blanks:       map[string]func() vm.Value{},
		callbacks:    map[*Callback]bool{},
		declarers:    map[declarer]vm.Value{},
		classes:      map[string]*class{},
		parsed:       map[string][]Param{},
	}
	rt.VM = vm.New(vm.Options{
		Limits: vm.Limits{
			Instructions: options.Instructions,
			Timeout:      options.TimeLimit(),
			Memory:       options.Memory,
		},
		Drawing:    &game.Drawing,
		Substitute: substituteFor,
		Roots:      rt.roots,
		Sample:     rt.sampler(),
	})
	rt.sandboxes = sandbox.NewSet(rt.VM, sandbox.Options{
		Print:     func(_, text string) { fmt.Fprintln(options.Stdout, hint.Printable(text)) },
		Now:       game.Now,
		Gopher:    options.Backend == script.Gopher,
		Transform: rt.transform,
	})
	rt.topics = NewIndex[*bus.Topic](rt.VM)
	game.Watchdog = rt.VM
	game.Suits = rt.suits
	return rt
}

// Timed puts all the Lua that fn runs under one timeout. Weak tables are cleared
// after it, by the tick's number, so that it happens at the same point in every run.
func (rt *Runtime) Timed(fn func()) {
	rt.VM.Watch()
	defer rt.VM.Unwatch()
	before := rt.Ticks
	fn()
	if rt.Ticks != before && rt.Ticks%collectInterval == 0 {
		rt.Collecting = true
		rt.VM.Collect()
		rt.Collecting = false
	}
}

// Fatal returns the broken limit that has ended the run, or nil.
func (rt *Runtime) Fatal() error {
	if err := rt.VM.Fatal(); err != nil {
		return rt.Problem(sim.Engine, err)
	}
	return nil
}

// Close frees what the garbage collector cannot.
func (rt *Runtime) Close() { rt.VM.Close() }
