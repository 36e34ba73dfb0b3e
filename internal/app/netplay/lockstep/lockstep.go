// Package lockstep keeps one game the same on several machines by sending only input.
//
// The host plays by its own clock and waits for nobody. Each step has its own input and
// whatever has come from the guests, who play the same steps a little later.
//
// Nothing here blocks, starts a goroutine or reads a clock: callers pass the time in, so
// tests can play minutes in moments.
//
// Start at host.go and guest.go. peer.go is the host's dealings with one guest, hands.go
// its picture of a player's input, and jitter.go the delay that adapts.
package lockstep

import (
	"time"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/input"
)

// Tick is the time between two steps.
const Tick = time.Second / native.TickRate

const (
	// heartbeat is the longest that either side says nothing.
	heartbeat = 100 * time.Millisecond
	// stallTime of silence lets go of a guest's keys, and silenceLimit ends a connection.
	stallTime    = 500 * time.Millisecond
	silenceLimit = 30 * time.Second
	// stepWindow is how many steps a guest is sent beyond those that it has played.
	stepWindow = 10 * native.TickRate
)

// Game is what is kept in step.
type Game interface {
	// Current returns the game as it is now.
	Current() *host.Host
	// Tick plays one step.
	Tick(input.Frame)
	// Export returns an origin: all that it takes to make the game again, given its mods.
	Export() ([]byte, error)
	// Import puts the game of an origin in the place of this one.
	Import(origin []byte) error
}

// reload takes a game through a save. What a save does not hold is then lost to
// every machine alike, and not only to one that joins.
func reload(game Game) (origin []byte, err error) {
	origin, err = game.Export()
	if err != nil {
		return nil, err
	}
	return origin, game.Import(origin)
}

// play leaves all changes of level to the events, as the first player's are in no special place.
func play(game Game, events []input.Event) {
	game.Tick(input.Frame{Events: events, Levels: game.Current().Stage.Players[0].Input.Levels()})
}
