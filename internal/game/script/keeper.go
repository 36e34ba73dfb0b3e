package script

import (
	"github.com/umg/umg/internal/state/progress"
	"github.com/umg/umg/internal/state/snapshot"
)

// Keeper takes and restores snapshots.
type Keeper interface {
	// Loaded notes what the mods' code has made. Call it once, after @load.
	Loaded()
	// Capture fills in the world and all that Lua holds. What only a save needs, it
	// adds if asked; such a state is not one to hash.
	Capture(state *snapshot.State, toSave bool)
	// Reserve returns work for any goroutine that makes the next Capture quicker, or
	// nil if the game is too small to need it.
	Reserve() (work func())
	// Restore replaces what Capture took, in place of @createWorld. After an error the runtime
	// is good for nothing.
	Restore(*snapshot.State, Restoration) error
	// Shielded calls draw, and undoes what that does to the tables that are part of the game.
	Shielded(draw func())
	// Files returns what the mods have written to their save filesystems.
	Files() []snapshot.File
	// Progress returns each mod's umg.progress as it is now, and logs what cannot be kept.
	Progress() progress.Tables
}

// Restoration says how to restore a snapshot.
type Restoration struct {
	// Versions are those of the snapshot's mods, by name.
	Versions map[string]string
	// Reloading says that the code is being edited. Entities then follow changes
	// to their types' starting values, and a component that no longer fits is dropped.
	Reloading bool
	// Rest restores the state that is outside the world and Lua. It may be called
	// several times.
	Rest func()
}
