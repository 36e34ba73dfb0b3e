package mod

import (
	"math"

	"github.com/umg/umg/internal/files/jsonfile"
)

// PlayerLimit bounds a manifest's `players`.
const PlayerLimit = 8

func (m *Mod) readPlayers(v *jsonfile.Value) error {
	if v.Kind != jsonfile.Number || v.Number < 1 || v.Number > PlayerLimit || v.Number != math.Trunc(v.Number) {
		return m.errorAt(v.Line, "players is the most who can play, and must be a whole number from 1 to %d, not %s", PlayerLimit, v)
	}
	m.Players = int(v.Number)
	return nil
}

// MaxPlayers returns the `players` of the last mod that has it, or 0.
func MaxPlayers(mods []*Mod) (players int) {
	for _, m := range mods {
		if m.Players != 0 {
			players = m.Players
		}
	}
	return players
}
