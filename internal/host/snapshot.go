package host

import (
	"maps"
	"slices"

	"github.com/umg/umg/internal/engine/snapshot"
)

// Hash returns a digest of the whole world, between two ticks.
func (h *Host) Hash() string { return h.capture().Hash() }

func (h *Host) capture() *snapshot.State {
	h.Flush()
	state := &snapshot.State{Ticks: h.Ticks}
	for _, owner := range slices.Sorted(maps.Keys(h.Random.ByMod)) {
		position, _ := h.Random.ByMod[owner].MarshalBinary() // it cannot fail
		state.Generators = append(state.Generators, snapshot.Generator{Owner: owner, State: position})
	}
	h.Script.Capture(state)
	return state
}
