// Package wire is what the machines of a networked game say to each other, and how
// that is kept from those who lack the key. docs/coop.md describes the protocol.
//
// Start at message.go. check.go refuses bad messages, and channel.go encrypts them.
package wire

import (
	"github.com/umg/umg/internal/media/input"
	"github.com/umg/umg/internal/state/snapshot"
)

// The limits that a message must keep.
const (
	// MaxFromGuest and MaxFromHost are the bytes of one message.
	MaxFromGuest = 64 << 10
	MaxFromHost  = 4 << 20
	// MaxFile is the bytes of a pack or an origin, and ChunkSize those of each piece of one.
	MaxFile   = 256 << 20
	ChunkSize = 32 << 10
	// MaxEvents is for one player in one step.
	MaxEvents = 64
	// MaxName is the bytes of a player's name or a game's, and MaxText those of a reason.
	MaxName = 64
	MaxText = 1000
	// MaxParts is how many parts of its world a guest may list.
	MaxParts = 400
)

// Message has exactly one of its fields set.
type Message struct {
	// From a guest.
	Hello   *Hello   `cbor:"1,keyasint,omitempty"`
	Ask     *Ask     `cbor:"2,keyasint,omitempty"`
	Input   *Input   `cbor:"3,keyasint,omitempty"`
	Differs *Differs `cbor:"4,keyasint,omitempty"`
	// From the host.
	Welcome *Welcome `cbor:"5,keyasint,omitempty"`
	Start   *Start   `cbor:"6,keyasint,omitempty"`
	Chunk   []byte   `cbor:"7,keyasint,omitempty"`
	Step    *Step    `cbor:"8,keyasint,omitempty"`
	Idle    *Idle    `cbor:"9,keyasint,omitempty"`
	End     *End     `cbor:"10,keyasint,omitempty"`
	// From either.
	Bye *Bye `cbor:"11,keyasint,omitempty"`
}

// Hello opens a connection.
type Hello struct {
	_    struct{} `cbor:",toarray"`
	Name string
	// Token is the guest's own secret, by which it gets its seat back.
	Token [16]byte
}

// Welcome gives a guest its seat, and describes the pack.
type Welcome struct {
	_        struct{} `cbor:",toarray"`
	Seat     int
	Title    string
	PackHash [32]byte
	PackSize int
}

// Ask asks for the pack, or else for the game.
type Ask struct {
	_    struct{} `cbor:",toarray"`
	Pack bool
	// Epoch and Played describe the game that the guest has. With none, Epoch is 0.
	Epoch, Played int64
}

// Start announces an origin, which follows in chunks: all that it takes to make the
// game as it was after so many steps.
type Start struct {
	_ struct{} `cbor:",toarray"`
	// Epoch changes when the host loads another game.
	Epoch, Played int64
	Size          int
	// Report says how the guest's game had gone wrong, if it had.
	Report string
}

// Step is every player's input for one tick.
type Step struct {
	_ struct{} `cbor:",toarray"`
	// Number counts from 1.
	Number int64
	// Stamp is the host's clock, in milliseconds.
	Stamp  int64
	Events []Event
	// Reload says that everyone saves and loads their game first.
	Reload bool
	// Hash, unless empty, is that of the world afterwards.
	Hash string
	// Echo is the stamp of this guest's latest input in the step, or 0.
	Echo int64
}

// Input is what a guest has pressed, and how far it has got.
type Input struct {
	_ struct{} `cbor:",toarray"`
	// Stamp is the guest's clock, in milliseconds.
	Stamp  int64
	Events []Event
	// Played counts steps, and is -1 while the guest has no game. Received counts
	// the bytes of this connection's chunks.
	Played, Received int64
}

// Differs says that a guest's hash was not the host's after a step.
type Differs struct {
	_           struct{} `cbor:",toarray"`
	Epoch, Step int64
	Parts       []snapshot.Part
}

// Idle is sent while there are no steps to send.
type Idle struct {
	_ struct{} `cbor:",toarray"`
	// Awaited is how many more must join before the game starts.
	Awaited int
	Paused  bool
}

// End follows the last step.
type End struct {
	_      struct{} `cbor:",toarray"`
	Played int64
	// Hash is empty if a limit stopped the host's game.
	Hash string
}

// Bye closes a connection for good.
type Bye struct {
	_      struct{} `cbor:",toarray"`
	Reason string
}

// Event is an [input.Event] in fewer bytes.
type Event struct {
	_      struct{} `cbor:",toarray"`
	Kind   input.Kind
	Player int
	Name   string
	X, Y   float64
}

// Pack converts events for the wire.
func Pack(events []input.Event) (packed []Event) {
	for _, e := range events {
		packed = append(packed, Event{Kind: e.Kind, Player: e.Player, Name: e.Name, X: e.X, Y: e.Y})
	}
	return packed
}

// Unpack undoes Pack.
func Unpack(packed []Event) (events []input.Event) {
	for _, e := range packed {
		events = append(events, input.Event{Kind: e.Kind, Player: e.Player, Name: e.Name, X: e.X, Y: e.Y})
	}
	return events
}
