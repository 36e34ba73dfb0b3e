// Package persist turns Lua values into plain data and back: for hashes, saves
// and reloading, and for umg.serialize. docs/saves.md says what a modder can count on.
//
// Data goes by value, keeping cycles, sharing and the order of pairs. What the mods' files
// made goes by its place in package baseline, with whatever play has changed in it. Functions
// and coroutines go by the names that package code gives them, and never as code.
//
//   - encode.go and decode.go are plain data. Hashes and umg.serialize need only those, and
//     names.go for the definitions that they leave out.
//   - save.go adds the rest of a game, and restore.go is the order of a load.
//   - loaded.go takes the baseline, and declarations.go follows calls such as umg.on.
//
// Other userdata can take part through [Custom].
package persist

import (
	"sync/atomic"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/state/entities"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/persist/code"
	"github.com/umg/umg/lua/internal/tasks"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
)

// Keeper takes and restores the snapshots of one runtime.
type Keeper struct {
	rt       *world.Binding
	entities *entities.Keeper
	tasks    *tasks.Scheduler
	code     *code.Index
	names    names
	files    filesystems
	progress progressKeeper
	journal  journal
	shield   shield
	// loaded is nil until the mods have.
	*loaded

	// lastMet is how many objects the last capture had, and reserved is room for the next one's.
	lastMet  int
	reserved atomic.Pointer[objectRoom]

	migrate, loadWorld *bus.Topic

	// standIns hold the places of what a loaded game had by name, and the mods no longer do.
	standIns map[vm.Object]snapshot.Object
	absent   absent
}

// Custom is the Go side of userdata that can be saved.
type Custom interface {
	bind.Object
	// Saved returns its whole state as float64s and strings, or nil if that fails.
	Saved() []any
	// Restore takes that state, or returns false if it makes no sense.
	Restore([]any) bool
}

// Grant is a [Custom] that lets its holder reach something. A save restores one, but umg.deserialize
// does not, as a mod can write any string.
type Grant interface{ GrantsAccess() }

// Install gives a runtime that has no mods yet the means to be saved. Each of
// blanks makes one kind of [Custom].
func Install(rt *world.Binding, scheduler *tasks.Scheduler, blanks ...func() Custom) *Keeper {
	k := &Keeper{
		rt:       rt,
		entities: entities.NewKeeper(rt.World),
		tasks:    scheduler,
		code:     code.NewIndex(rt.VM),
		names:    newNames(),
		files:    newFilesystems(rt.Options.Files),
		progress: progressKeeper{latest: rt.Options.Progress, told: map[sim.Problem]bool{}},
		journal:  journal{byHandle: map[*bind.Handle]*declaration{}},
		standIns: map[vm.Object]snapshot.Object{},
		absent:   absent{leftovers: map[any]*leftover{}, homes: map[vm.Object]*snapshot.Home{}},
	}
	for _, blank := range blanks {
		rt.Blanks[blank().Class().Name] = func() vm.Value { return rt.NewObject(blank()) }
	}
	rt.Declare(k.library())
	rt.Roots = append(rt.Roots, k.roots)
	rt.Resumables = append(rt.Resumables, standardResumables...)
	rt.OnDeclare = k.declare
	k.migrate = rt.DefineEngineEvent("@migrate", "from: string, to: string, lost: table",
		"A save from another version of this mod, or with code that is gone, has been loaded; only that mod's handlers run. "+
			"`lost` lists what has no place any more: values as `{ entity, component, field, value }`, and the rest as `{ kind, name, value, entity, locals }`.")
	k.loadWorld = rt.DefineEngineEvent("@loadWorld", "",
		"A saved game, or the world from before a reload, has taken the place of @createWorld. At `api: 1`, rebuild what you keep in locals.")
	return k
}

// Loaded implements script.Keeper.
func (k *Keeper) Loaded() {
	for _, s := range k.storages() {
		k.names.house("storage of "+s.mod, s.current)
		k.names.house("first storage of "+s.mod, s.given)
	}
	k.loaded = &loaded{}
	k.nameDefinitions()
	k.takeBaseline()
}

// Capture implements script.Keeper.
func (k *Keeper) Capture(state *snapshot.State, toSave bool) {
	e := k.newEncoder(inWorld)
	e.takeReserved()
	if toSave {
		e.saver = newSaver(e)
	}
	state.Timers = e.timers()
	for _, s := range k.storages() {
		state.Storage = append(state.Storage, snapshot.Storage{Mod: s.mod, Given: e.value(s.given), Current: e.value(s.current)})
	}
	if toSave {
		state.Edits = e.absentEdits()
		e.saver.addRoots()
	}
	state.World = k.entities.Capture(e)
	if toSave {
		state.Script = e.saver.finish(&state.World)
	}
	state.Files = k.Files()
	k.lastMet = len(e.met)
	flat, others := e.flat, e.objects
	state.World.Later(func() { state.Objects = flat.mergeWith(others) })
}

func (k *Keeper) roots(visit func(mod string, value vm.Value)) {
	for v, owner := range k.names.registrars {
		visit(owner, v.Value())
	}
	for _, d := range k.journal.late {
		for i := 0; !d.ended() && i < len(d.args); i++ {
			visit(d.origin.Mod, d.args[i])
		}
	}
	k.absent.each(func(v vm.Value) { visit(sim.Engine, v) })
}
