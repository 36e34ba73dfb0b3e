package session

import (
	"cmp"
	"context"
	"time"

	"github.com/umg/umg/internal/app/menu"
	"github.com/umg/umg/internal/app/netplay/lockstep"
	"github.com/umg/umg/internal/app/widgets"
	"github.com/umg/umg/internal/app/window"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
)

// offerTogether adds the game menu's ways to host and join.
func (g *gameScreen) offerTogether(game *menu.Game) {
	s := g.session
	if s.MaxPlayers < 2 || s.playback != nil {
		return
	}
	game.Join = func() { g.leaving = toJoin }
	switch {
	case s.hosting != nil:
		game.Hosted = g.showHosted
	case s.guest == nil && s.fatal == nil:
		game.Host = func(request menu.HostRequest) {
			if g.menu.Check(s.StartHosting(*HostOptionsOf(request))) {
				g.menu.Close()
				g.showHosted()
			}
		}
	}
}

// HostOptionsOf starts a game at once, as the page that shows the address is where its host waits.
func HostOptionsOf(request menu.HostRequest) *HostOptions {
	return &HostOptions{Address: request.Address, Key: request.Key, Announce: request.Announce, Players: 1}
}

func (g *gameScreen) showHosted() {
	h := g.session.hosting
	g.menu.OpenHosted(menu.Hosted{Addresses: h.Addresses, Key: h.Key, Remove: h.Remove, Stop: g.session.StopHosting,
		Guests: func() (guests []menu.Guest) {
			for _, m := range h.Members() {
				guests = append(guests, menu.Guest{Seat: m.Seat, Name: m.Name, Playing: m.Playing})
			}
			return guests
		}})
}

// OfferJoining opens the page on which a player joins a game, and gives its session to joined.
func OfferJoining(m *menu.Menu, options Options, joined func(*Session)) {
	join := func(ctx context.Context, request menu.JoinRequest, progress widgets.Progress) (func(), error) {
		o := options
		o.Join = (*JoinOptions)(&request)
		s, err := StartJoining(o).await(ctx, progress)
		return func() {
			m.Close()
			joined(s)
		}, err
	}
	m.OpenJoin(menu.Joiner{Find: options.FindGames, Join: join})
}

func (j *Joining) await(ctx context.Context, progress widgets.Progress) (*Session, error) {
	for ; ; time.Sleep(lockstep.Tick) {
		if ctx.Err() != nil {
			j.Cancel()
		}
		if s, err := j.Poll(); s != nil || err != nil {
			return s, err
		}
		text, share := j.Status()
		progress(share, text)
	}
}

// betweenGames is what a window shows after a player has left one game to join another.
type betweenGames struct {
	menu     *menu.Menu
	launcher func() window.Screen
	joined   *Session
}

// leaveToJoin finishes the session, whose own Finish will then stand for the game that follows too.
func (g *gameScreen) leaveToJoin() window.Screen {
	s := g.session
	outcome := s.Finish()
	s.Close()
	next := &betweenGames{menu: g.menu, launcher: g.launcher}
	next.menu.Close()
	OfferJoining(next.menu, s.options.forAnotherGame(), func(joined *Session) { next.joined = joined })
	s.successor = func() error {
		if next.joined == nil {
			return outcome
		}
		defer next.joined.Close()
		return cmp.Or(next.joined.Finish(), outcome)
	}
	return next
}

// forAnotherGame keeps what belongs to the player and the program.
func (o *Options) forAnotherGame() Options {
	next := Options{
		Host: o.Host, Ticks: UntilQuit, Autosave: o.Autosave, Player: o.Player, MenuEntries: o.MenuEntries,
		Shell: o.Shell, Download: o.Download, FindGames: o.FindGames, Build: o.Build, Printf: o.Printf, Log: o.Log,
	}
	next.Host.Progress = nil
	return next
}

// Tick implements window.Screen.
func (b *betweenGames) Tick(frame input.Frame) window.Screen {
	b.menu.Tick(frame)
	switch {
	case b.menu.IsOpen():
		return b
	case b.joined != nil:
		return b.joined.Screen(b.launcher)
	case b.launcher != nil:
		return b.launcher()
	}
	return nil
}

// Draw implements window.Screen.
func (b *betweenGames) Draw(canvas *draw.Canvas, _ float64) {
	canvas.SetBackground(widgets.Surface)
	b.menu.Draw(canvas)
}
