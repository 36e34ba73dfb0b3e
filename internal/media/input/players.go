package input

import (
	"slices"

	"github.com/umg/umg/internal/content/mod"
)

// MaxPlayers is how many can play one game.
const MaxPlayers = mod.PlayerLimit

// NewStates returns the states of players 1 to n. An action that is defined in
// one of them is defined in all.
func NewStates(n int) []*State {
	all := make([]*State, n)
	for i := range all {
		all[i] = NewState()
		all[i].player, all[i].all = i+1, all
	}
	return all
}

// Owner returns the number of the player whose event it is.
func (e Event) Owner() int { return max(e.Player, 1) }

// Seat is a player who is in a game. A remote one is at another machine than the
// host's, and so has a screen of their own.
type Seat struct {
	Number int  `cbor:"number"`
	Remote bool `cbor:"remote,omitempty"`
}

// Seats returns those of players 1 to n, with all but the first remote or with none.
func Seats(n int, remote bool) []Seat {
	seats := make([]Seat, n)
	for i := range seats {
		seats[i] = Seat{Number: i + 1, Remote: remote && i > 0}
	}
	return seats
}

// JoinEvent brings a player into the game.
func JoinEvent(seat Seat) Event { return Event{Kind: Join, Player: seat.Number, X: flag(seat.Remote)} }

func flag(on bool) float64 {
	if on {
		return 1
	}
	return 0
}

// AppendChanges appends the events that take a player's levels from before to l.
func (l Levels) AppendChanges(events []Event, player int, before Levels) []Event {
	if l.X != before.X || l.Y != before.Y {
		events = append(events, Event{Kind: Point, Player: player, X: l.X, Y: l.Y})
	}
	for i, x := range l.Axes {
		if x != before.Axes[i] {
			events = append(events, Event{Kind: Tilt, Player: player, X: x, Y: float64(i)})
		}
	}
	if l.Width != before.Width || l.Height != before.Height {
		events = append(events, Event{Kind: Resize, Player: player, X: float64(l.Width), Y: float64(l.Height)})
	}
	if l.Autopilot != before.Autopilot {
		events = append(events, Event{Kind: Pilot, Player: player, X: flag(l.Autopilot)})
	}
	return events
}

// Change applies an event of AppendChanges, and ignores any other.
func (l *Levels) Change(e Event) {
	switch e.Kind {
	case Point:
		l.X, l.Y = e.X, e.Y
	case Tilt:
		if axis := int(within(e.Y, MaxSide)); axis >= 0 && axis < len(l.Axes) {
			l.Axes[axis] = e.X
		}
	case Resize:
		l.Width, l.Height = int(within(e.X, MaxSide)), int(within(e.Y, MaxSide))
	case Pilot:
		l.Autopilot = e.X != 0
	}
}

// letGo leaves nothing of a player who has gone for the next to find.
func (s *State) letGo() {
	s.apply(Event{Kind: ReleaseAll})
	s.levels.Axes = [len(s.levels.Axes)]float64{}
	for _, a := range s.actions {
		a.held, a.peak = 0, 0
		a.chosen = nil
	}
}

// Binds says whether any action has the control.
func (s *State) Binds(control string) bool {
	return slices.ContainsFunc(s.actions, func(a *Action) bool { return slices.Contains(a.Controls(), control) })
}

// HasChosen says whether the player has given the control to an action that the game had not.
func (s *State) HasChosen(control string) bool {
	return slices.ContainsFunc(s.actions, func(a *Action) bool {
		return slices.Contains(a.chosen, control) && !slices.Contains(a.controls, control)
	})
}

// Pads are a machine's gamepads. Each keeps its place for as long as it is connected.
type Pads [MaxPlayers]Pad

// Pad is the readings of one gamepad.
type Pad struct {
	Connected bool
	Axes      [len(AxisNames)]float64
}

// Tilted says whether a stick or a trigger is surely in use.
func (p Pad) Tilted() bool {
	return slices.ContainsFunc(p.Axes[:], func(x float64) bool { return max(x, -x) >= threshold })
}
