// Package api is what mods can call, and what calls them.
//
//   - To add a function: put a [Func] in a [Library], and declare that in [New] or, as
//     packages media and dialect do, from package lua.
//     The argument checks, editor types and reference follow from the declaration.
//   - To pass data: [ToValue], [Runtime.FromValue], [Runtime.EntityValue], [Pairs].
//   - To run a mod's function later: [Callback].
//   - Native modules' plain Go functions are bound in the files named go_*.
package api

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/content/scenefile"
	"github.com/umg/umg/internal/game/script"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/game/stage"
	"github.com/umg/umg/lua/internal/columns"
	"github.com/umg/umg/lua/internal/vm"
)

// Runtime is the one Lua world of a game.
type Runtime struct {
	*sim.Sim
	VM      *vm.VM
	Options script.Options
	Stage   *stage.Stage

	// Libraries are what each mod gets its own copy of. NativeLibraries describe
	// the tables of native modules, which all mods share.
	Libraries, NativeLibraries []Library
	// GoClasses describe the Go structs that cross into Lua.
	GoClasses     []*Class
	RecordMethods map[*ecs.Component][]RecordMethod
	// SpecTypes are the type names that components.define knows.
	SpecTypes map[string]ecs.Spec
	// Transforms see each chunk before it is compiled, in order.
	Transforms []Transform
	// Roots report Lua values that other packages hold; see vm.Options.
	Roots []func(visit func(mod string, value lua.LValue))

	// Mods have been loaded, or are loading, in that order.
	Mods []*Mod
	// Loading is the mod whose files are being loaded, or nil.
	Loading *Mod
	// Restored says that a save or a reload has taken the place of @createWorld.
	Restored bool
	// Types are those that Lua defined, in that order.
	Types []*EntityType
	// Exposed says who gave each shared global.
	Exposed map[string]ecs.Origin

	defining                  ecs.Origin // of the type whose components are being checked
	warnedOfBytes             bool
	typesReady                bool
	newEntityType, entityInit *bus.Topic
	reserved                  map[string]bool // the globals that the engine gives
	callbacks                 map[*Callback]bool
	firstUser                 map[*ecs.Component]string
	scenes                    *scenefile.Loader
	spareArguments            []*Arguments
	billed                    int // how much of the world's effort has been charged
	observers                 int

	classes       map[string]*class
	entityMethods map[string]*lua.LFunction
	parsed        map[string][]Param

	entityMetatable, viewMetatable, groupMetatable, typeMetatable *lua.LTable

	codecs  map[reflect.Type]*codec
	columns *columns.Compiler // nil if switched off
}

// New returns a runtime with the core libraries and no mods.
func New(game *sim.Sim, options script.Options) *Runtime {
	rt := &Runtime{
		Sim: game, Options: options,
		SpecTypes:     maps.Clone(stockSpecTypes),
		Exposed:       map[string]ecs.Origin{},
		callbacks:     map[*Callback]bool{},
		firstUser:     map[*ecs.Component]string{},
		classes:       map[string]*class{},
		parsed:        map[string][]Param{},
		codecs:        map[reflect.Type]*codec{},
		RecordMethods: map[*ecs.Component][]RecordMethod{},
	}
	rt.VM = vm.New(vm.Options{
		Limits:     vm.Limits{Instructions: options.Instructions, Timeout: cmp.Or(options.Timeout, script.DefaultTimeout), Memory: options.Memory},
		Print:      func(_, text string) { fmt.Fprintln(options.Stdout, hint.Printable(text)) },
		Now:        game.Now,
		Drawing:    func() bool { return rt.Drawing },
		Transform:  rt.transform,
		Substitute: substituteFor,
		Roots:      rt.roots,
	})
	for _, lib := range []Library{entityLibrary, componentLibrary, eventLibrary, questionLibrary, timeLibrary, modLibrary} {
		rt.Declare(lib)
	}
	rt.entityMetatable, rt.viewMetatable = rt.newEntityMetatable(), rt.newViewMetatable()
	rt.groupMetatable, rt.typeMetatable = rt.newGroupMetatable(), rt.newTypeMetatable()
	rt.newEntityType = rt.DefineEngineEvent("@newEntityType", "definition: table, name: string",
		"Once for each entity type, after every mod's files have loaded. Change the definition to patch the type.")
	rt.entityInit = rt.DefineEngineEvent("@entityInit", "ent: entity, ...: any",
		"For each new entity but clones, before its type's `init` and with the same arguments.")
	rt.declareScenes()
	game.World.SetScripting(worldScripting{rt})
	game.Stale, game.Watchdog = rt.stale, rt.VM
	if !options.NoColumns {
		rt.compileLoops()
	}
	return rt
}

// Timed puts all the Lua that fn runs under one timeout.
func (rt *Runtime) Timed(fn func()) {
	rt.VM.Watch()
	defer rt.VM.Unwatch()
	fn()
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
