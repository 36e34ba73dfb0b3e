// Package persist turns Lua values into plain data and back: for hashes, saves
// and reloading, and for umg.serialize.
//
// Data goes by value, keeping cycles, sharing and the order of pairs. Code goes
// by name: what a mod has registered, and whatever an entity type, a projection
// or a declaration holds. Other userdata can take part through [Custom].
package persist

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/internal/engine/snapshot"
	"github.com/umg/umg/lua/internal/api"
)

// Keeper takes and restores the snapshots of one runtime.
type Keeper struct {
	rt    *api.Runtime
	names names
	// initial are the keys that each mod's storage had when the mods had loaded.
	initial map[string][]string

	// What a loaded game holds for code that is missing, to be saved as it came.
	standIns     map[lua.LValue]snapshot.Object
	absentMods   []storage
	absentTimers []*timer
}

// Install gives a runtime that has no mods yet the means to be saved.
func Install(rt *api.Runtime) *Keeper {
	k := &Keeper{rt: rt, names: newNames(), initial: map[string][]string{}, standIns: map[lua.LValue]snapshot.Object{}}
	return k
}

// Custom is the Go side of userdata that can be saved.
type Custom interface {
	api.Object
	// Saved returns its whole state as float64s and strings.
	Saved() []any
}

// Loaded notes what the mods' code has made, before a game begins to change it.
func (k *Keeper) Loaded() {
	for _, s := range k.storages() {
		k.initial[s.mod] = stringKeys(s.current)
		k.names.exclude(s.given)
		k.names.exclude(s.current)
	}
	k.nameDefinitions()
}

// Capture fills in the world and all that Lua holds.
func (k *Keeper) Capture(state *snapshot.State) {
	k.nameDefinitions()
	e := k.newEncoder(byIdentity)
	state.Timers = e.timers()
	for _, s := range k.storages() {
		state.Storage = append(state.Storage, snapshot.Storage{
			Mod: s.mod, Given: e.value(s.given), Current: e.value(s.current), Initial: k.initial[s.mod],
		})
	}
	state.World = k.rt.World.Capture(e)
	state.Objects = e.objects
}
