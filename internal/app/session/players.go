package session

import (
	"slices"

	"github.com/umg/umg/internal/app/couch"
	"github.com/umg/umg/internal/media/input"
)

// sharing is how a machine that is on its own serves several players.
type sharing struct {
	couch.Couch
	// seated says that --players has had its say.
	seated bool
}

// step plays a tick with this machine's input, which is joined by the guests' or shared out.
func (s *Session) step(frame input.Frame) {
	switch {
	case s.hosting != nil:
		s.hosting.Step(frame)
	case s.MaxPlayers > 1 && s.playback == nil:
		frame.Events = slices.Concat(s.seatChanges(), frame.Events)
		s.tick(s.sharing.Share(frame, s.Stage.Players))
	default:
		s.tick(frame)
	}
	s.sharing.seated = true
}

// seatChanges fit a save to this run: --players brings in those that it lacks, and its guests leave.
func (s *Session) seatChanges() (events []input.Event) {
	for _, p := range s.Stage.Players {
		wanted := p.Number == 1 || !s.sharing.seated && p.Number <= len(s.Config.Players)
		if wanted && (!p.Present || p.Remote) {
			events = append(events, input.JoinEvent(input.Seat{Number: p.Number}))
		} else if p.Remote {
			events = append(events, input.Event{Kind: input.Leave, Player: p.Number})
		}
	}
	return events
}

// feelsRumble is false for a player on the keyboard, whose rumble would go to everyone's gamepads.
func (s *Session) feelsRumble(player int) bool {
	return s.isNetworked() || len(s.Stage.Seats()) == 1 || s.sharing.PadOf(player) != 0
}
