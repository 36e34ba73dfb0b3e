// Package replay records the input of a game with hashes of its world, and reads
// it back. docs/save-format.md describes the file.
//
// A step is one frame of input. It is also a tick, unless the game is paused.
//
// Start at replay.go, which has the types of the file.
package replay

import (
	"github.com/umg/umg/internal/files/filekind"
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/chunk"
	"github.com/umg/umg/internal/state/progress"
	"github.com/umg/umg/internal/state/save"
	"github.com/umg/umg/internal/state/snapshot"
)

var format = chunk.Format{Kind: filekind.Replay, Version: 2}

// Revision counts the releases that corrected a result of the simulation, so that
// the same input may lead to another world. Raise it with the next such correction.
const Revision = 1

// maxSteps bounds a segment.
const maxSteps = 3600

// Header is all that decides how the game began.
type Header struct {
	// Build is the version of umg, and the CPU architecture.
	Build string `cbor:"build"`
	// Revision is that umg's [Revision].
	Revision  int        `cbor:"revision,omitempty"`
	Seed      uint64     `cbor:"seed"`
	Autopilot bool       `cbor:"autopilot,omitempty"`
	Mods      []save.Mod `cbor:"mods"`
	// Players are those who were there at the start of a new game, unless it was player 1 alone.
	Players []input.Seat `cbor:"players,omitempty"`
	// The limits that a game can run into and go on.
	MaxEntities     int   `cbor:"maxEntities,omitempty"`
	MaxInstructions int64 `cbor:"maxInstructions,omitempty"`
	// Lua names the back end that ran the mods. It is absent for the default one.
	Lua string `cbor:"lua,omitempty"`
	// Progress is umg.progress as it was at the start.
	Progress []progress.Entry `cbor:"progress,omitempty"`
	// Start is the save that the game began from, if it was not new.
	Start *save.Game `cbor:"start,omitempty"`
}

// segment is a run of steps, and the world after them.
type segment struct {
	Steps int `cbor:"steps,omitempty"`
	// Changes are the frames that have events, or other levels than the one before.
	Changes []change `cbor:"changes,omitempty"`
	Check   *Check   `cbor:"check,omitempty"`
	// Load is a save that the player then loaded.
	Load *save.Game `cbor:"load,omitempty"`
	// Restart is the seed of a new game that the player then began.
	Restart *uint64 `cbor:"restart,omitempty"`
	Last    bool    `cbor:"last,omitempty"`
}

type change struct {
	Step  int         `cbor:"step"` // in the segment, from 0
	Frame input.Frame `cbor:"frame"`
}

// Check is what the world should be.
type Check struct {
	Ticks int64           `cbor:"ticks"`
	Hash  string          `cbor:"hash"`
	Parts []snapshot.Part `cbor:"parts"`
}

// CheckOf returns the check that a state passes.
func CheckOf(state *snapshot.State) *Check { return &Check{state.Ticks, state.Hash(), state.Parts()} }
