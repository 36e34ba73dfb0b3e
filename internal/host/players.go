package host

import (
	"github.com/umg/umg/internal/content/mod"
	"github.com/umg/umg/internal/media/input"
)

func (h *Host) checkPlayers() error {
	wanted := len(h.Config.Players)
	switch {
	case wanted <= max(h.MaxPlayers, 1):
		return nil
	case h.MaxPlayers == 0:
		return mod.UsageErrorf("the game is for one player, not %d; to let more play, put players: %d in its %s", wanted, wanted, mod.ManifestName)
	}
	return mod.UsageErrorf("the game is for at most %d players, not %d; its %s says so with \"players\"", h.MaxPlayers, wanted, mod.ManifestName)
}

// JoinPlayers brings in those who are there at the start.
func (h *Host) JoinPlayers() {
	if h.Config.Players == nil {
		h.Stage.Join(input.Seat{Number: 1})
	}
	for _, seat := range h.Config.Players {
		h.Stage.Join(seat)
	}
}
