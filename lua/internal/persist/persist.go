// Package persist turns Lua values into plain data and back: for hashes, saves
// and reloading, and for umg.serialize.
//
// Data goes by value, keeping cycles, sharing and the order of pairs. Code goes
// by name: what a mod has registered, and whatever an entity type, a projection
// or a declaration holds. Other userdata can take part through [Custom].
//
// Start at persist.go, then encode.go and restore.go.
package persist

import (
	"github.com/umg/umg/bus"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/state/entities"
	"github.com/umg/umg/internal/state/snapshot"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/world"
)

// Keeper takes and restores the snapshots of one runtime.
type Keeper struct {
	rt       *world.Binding
	entities *entities.Keeper
	loaded   bool
	names    names
	blanks   map[string]func() Custom // by class
	files    filesystems

	migrate, loadWorld *bus.Topic

	// What a loaded game holds for code that is missing, to be saved as it came.
	standIns     map[vm.Object]snapshot.Object
	absentMods   []storage
	absentTimers []*timer
	absentEdits  []absentEdit
}

// Custom is the Go side of userdata that can be saved.
type Custom interface {
	bind.Object
	// Saved returns its whole state as float64s and strings.
	Saved() []any
	// Restore takes that state, or returns false if it makes no sense.
	Restore([]any) bool
}

// Install gives a runtime that has no mods yet the means to be saved. Each of
// blanks makes one kind of [Custom].
func Install(rt *world.Binding, blanks ...func() Custom) *Keeper {
	k := &Keeper{rt: rt, entities: entities.NewKeeper(rt.World), names: newNames(), blanks: map[string]func() Custom{}, standIns: map[vm.Object]snapshot.Object{}}
	for _, blank := range blanks {
		k.blanks[blank().Class().Name] = blank
	}
	k.files = newFilesystems(rt.Options.Files)
	rt.Declare(k.library())
	rt.Roots = append(rt.Roots, k.roots)
	k.migrate = rt.DefineEngineEvent("@migrate", "from: string, to: string, lost: table",
		"A save from another version of this mod has been loaded; only that mod's handlers run. "+
			"`lost` lists the values that its declarations no longer have a place for, as `{ entity, component, field, value }`.")
	k.loadWorld = rt.DefineEngineEvent("@loadWorld", "",
		"A saved game, or the world from before a reload, has taken the place of @createWorld. Rebuild what you keep in locals.")
	return k
}

// Loaded implements script.Keeper.
func (k *Keeper) Loaded() {
	for _, s := range k.storages() {
		k.names.house("storage of "+s.mod, s.current)
		k.names.house("first storage of "+s.mod, s.given)
	}
	k.loaded = true
	k.nameDefinitions()
}

// Capture implements script.Keeper.
func (k *Keeper) Capture(state *snapshot.State, toSave bool) {
	e := k.newEncoder(inWorld)
	state.Timers = e.timers()
	for _, s := range k.storages() {
		state.Storage = append(state.Storage, snapshot.Storage{Mod: s.mod, Given: e.value(s.given), Current: e.value(s.current)})
	}
	if toSave {
		state.Edits = e.edits()
	}
	state.World = k.entities.Capture(e)
	if toSave {
		e.addPasts()
	}
	state.Objects, state.Files = e.objects, k.Files()
}

func (k *Keeper) roots(visit func(mod string, value vm.Value)) {
	for v, owner := range k.names.registrars {
		visit(owner, v.Value())
	}
	for _, s := range k.absentMods {
		visit(sim.Engine, s.current)
	}
}
