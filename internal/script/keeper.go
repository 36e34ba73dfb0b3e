package script

import "github.com/umg/umg/internal/engine/snapshot"

// Keeper takes and restores snapshots.
type Keeper interface {
	// Loaded notes what the mods' code has made. Call it once, after @load.
	Loaded()
	// Capture fills in the world and all that Lua holds.
	Capture(*snapshot.State)
}
