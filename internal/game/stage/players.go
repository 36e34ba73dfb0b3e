package stage

import (
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
)

// Player is a place in a game, which is there whether or not anybody has taken it.
type Player struct {
	input.Seat
	Input *input.State
	// Present says that the place is taken.
	Present bool

	// lens is shared by all who are not remote.
	*lens
	feedback
}

// lens is a camera over one tick: the latest that the tick has set, and the one that it began with.
type lens struct{ camera, cameraBefore draw.Camera }

// seatPlayers makes the places. In a game for one, the only place is taken from the start.
func (s *Stage) seatPlayers() {
	s.shared = &lens{firstCamera, firstCamera}
	for i, state := range input.NewStates(max(s.sim.MaxPlayers, 1)) {
		s.Players = append(s.Players, &Player{Seat: input.Seat{Number: i + 1}, Input: state, Present: s.sim.MaxPlayers == 0, lens: s.shared})
	}
	s.Player = s.Players[0]
}

// Join brings in a player, if the game has such a place. One who is in already only changes screens.
func (s *Stage) Join(seat input.Seat) {
	p := s.place(seat.Number)
	if p == nil {
		return
	}
	isNew := !p.Present
	s.seat(p, seat.Remote)
	if isNew {
		s.events.join.Call(player{float64(seat.Number)})
	}
}

// Seats lists the players who are in the game.
func (s *Stage) Seats() (seats []input.Seat) {
	for _, p := range s.Players {
		if p.Present {
			seats = append(seats, p.Seat)
		}
	}
	return seats
}

func (s *Stage) seat(p *Player, remote bool) {
	p.Present, p.Remote = true, remote
	p.lens = s.shared
	if remote {
		p.lens = new(*s.shared)
	}
}

func (s *Stage) leave(number int) {
	if p := s.place(number); p != nil && p.Present {
		p.Present, p.Remote = false, false
		p.lens = s.shared
		s.events.leave.Call(player{float64(number)})
	}
}

func (s *Stage) place(number int) *Player {
	if number < 1 || number > s.sim.MaxPlayers {
		return nil
	}
	return s.Players[number-1]
}

// callJoinsAndLeaves takes them in the frame's order.
func (s *Stage) callJoinsAndLeaves() {
	for _, e := range s.frame.Events {
		switch e.Kind {
		case input.Join:
			s.Join(input.Seat{Number: e.Owner(), Remote: e.X != 0})
		case input.Leave:
			s.leave(e.Owner())
		}
	}
}

// As makes the stage's input and camera those of a player, and returns whose they were.
func (s *Stage) As(p *Player) (before *Player) {
	before, s.Player = s.Player, p
	return before
}

// Local returns the first player of this machine. A tick must not depend on it.
func (s *Stage) Local() *Player {
	if p := s.place(s.Guest); p != nil {
		return p
	}
	return s.Players[0]
}

// IsLocal says whether a player is at this machine. A tick must not depend on it.
func (s *Stage) IsLocal(p *Player) bool {
	if s.Guest != 0 {
		return p.Present && p.Number == s.Guest
	}
	return p.Present && !p.Remote
}

// SetAutopilot says whether the game should play itself for everyone, until a frame says otherwise.
func (s *Stage) SetAutopilot(on bool) {
	for _, p := range s.Players {
		p.Input.SetAutopilot(on)
	}
}
