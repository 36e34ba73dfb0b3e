package session

import (
	"slices"
	"time"

	"github.com/umg/umg/internal/app/menu"
	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/app/window"
	"github.com/umg/umg/internal/game/stage"
	"github.com/umg/umg/internal/media/input"
)

// localPlayers yields those at this machine, each with its place among the player's bindings.
func (g *gameScreen) localPlayers(yield func(int, *stage.Player) bool) {
	st := g.session.Stage
	for i, p := range st.Players {
		if st.Guest != 0 {
			i = 0
		}
		if st.IsLocal(p) && !yield(i, p) {
			return
		}
	}
}

// localActions has an empty list for a place that nobody at this machine has.
func (g *gameScreen) localActions() [][]menu.Action {
	players := make([][]menu.Action, 1)
	for place, p := range g.localPlayers {
		players = append(players, make([][]menu.Action, max(0, place+1-len(players)))...)
		for _, a := range p.Input.Actions() {
			players[place] = append(players[place], menu.Action{Name: a.Name(), Defaults: a.Defaults()})
		}
	}
	return players
}

// bindEvents brings the game's bindings into line with the options, as after a change or a load.
func (g *gameScreen) bindEvents() (events []input.Event) {
	s := g.session
	for place, p := range g.localPlayers {
		bindings := s.options.Player.BindingsOf(s.gameName(), place)
		for _, a := range p.Input.Actions() {
			if wanted := bindings.Controls(a.Name(), a.Defaults()); !slices.Equal(wanted, a.Controls()) {
				event := input.BindEvent(a.Name(), wanted)
				event.Player = widgets.Pick(place == 0, 0, place+1)
				events = append(events, event)
			}
		}
	}
	return events
}

// TakeRumbles implements window.Rumbler.
func (g *gameScreen) TakeRumbles() (rumbles []window.Rumble) {
	s := g.session
	for _, p := range g.localPlayers {
		if r := p.TakeRumble(); r != nil && s.options.Player.Rumble && g.padUsed && s.playback == nil && s.feelsRumble(p.Number) {
			rumbles = append(rumbles, window.Rumble{Pad: s.sharing.PadOf(p.Number), Strong: r.Strong, Weak: r.Weak, Length: time.Duration(r.Seconds * float64(time.Second))})
		}
	}
	return rumbles
}

// FocusLost implements window.Attendant. Under --watch, the modder has only gone to their editor,
// and in a networked game others are playing.
func (g *gameScreen) FocusLost() {
	if s := g.session; s.options.Player.PauseWhenAway && !s.options.Watch && !s.isNetworked() {
		g.pause()
	}
}

// PadLost implements window.Attendant.
func (g *gameScreen) PadLost(name string) {
	g.session.showNote("the gamepad %q has been disconnected", name)
	if g.padUsed {
		g.pause()
	}
}

// DeviceFailed implements window.Attendant.
func (g *gameScreen) DeviceFailed(err error) {
	g.session.options.Printf("warning: %v", err)
	g.session.notice.ShowFailure(err.Error())
}

func (g *gameScreen) pause() {
	if s := g.session; g.isAttended() && !g.menu.IsOpen() && s.playback == nil && s.fatal == nil {
		g.openMenu()
	}
}
