package session

import (
	"cmp"
	"slices"

	"github.com/umg/umg/internal/app/inspector"
	"github.com/umg/umg/internal/app/menu"
	"github.com/umg/umg/internal/app/options"
	"github.com/umg/umg/internal/app/overlay"
	"github.com/umg/umg/internal/app/window"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/audio"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
)

// layer is a tool that sits on top of the game in a window.
type layer interface {
	// Tick runs before each of the game's ticks. Presses that it takes from the
	// frame never reach the game, or a recording of it.
	Tick(*input.Frame)
	// Draw gets a canvas in the view's coordinates.
	Draw(*draw.Canvas)
}

// gameScreen is a session in a window. menu.go has its menu, and devices.go its bindings and rumble.
type gameScreen struct {
	session *Session
	errors  overlay.Errors
	layers  []layer // bottom first
	menu    *menu.Menu
	// launcher, unless it is nil, makes the screen that the game came from.
	launcher func() window.Screen
	leaving  exit

	uses    controlUses
	padUsed bool
	// faultSeen says that the menu has opened for the fault that has stopped the game.
	faultSeen bool
}

// exit is where the player has asked to go.
type exit int

const (
	staying exit = iota
	toLauncher
	toDesktop
	toJoin
)

// Screen returns the game as a window shows it. When the game ends or the player
// leaves it, the window goes on with what launcher returns.
func (s *Session) Screen(launcher func() window.Screen) window.Screen {
	g := s.screen()
	g.launcher = launcher
	if s.hosting != nil {
		g.showHosted()
	}
	g.tellNotes()
	return g
}

// loadPlayer reads the player's options, unless they were given.
func (o *Options) loadPlayer(failed func(error)) {
	if o.Player != nil {
		return
	}
	var err error
	o.Player, err = options.Load()
	if err != nil {
		failed(err)
	}
}

// screen is where layers are listed.
func (s *Session) screen() *gameScreen {
	s.options.loadPlayer(s.showError)
	g := &gameScreen{session: s, menu: menu.New(s.options.Player, func(err error) { s.options.Printf("error: %v", err) })}
	g.menu.KeyLetter = window.KeyLetter
	if p := s.playback; p != nil {
		g.layers = []layer{&menu.ReplayBar{Playback: p, Paused: &p.Paused, Speed: &p.Speed, Scale: &s.options.Player.Scale}}
	}
	g.layers = append(g.layers,
		quickKeys{s},
		overlay.Banner(s.NetStatus),
		&inspector.Inspector{Game: func() *host.Host { return s.Host }},
		&g.errors)
	return g
}

// Tick implements window.Screen.
func (g *gameScreen) Tick(frame input.Frame) window.Screen {
	s := g.session
	s.notice.Tick(&frame)
	if g.menu.IsOpen() {
		g.tickMenu(frame)
	} else {
		g.tickGame(frame)
	}
	ended := s.Ended() || s.stopped() != nil && !g.isAttended()
	switch {
	case g.leaving == staying && !ended:
		return g
	case g.leaving == toJoin:
		return g.leaveToJoin()
	case g.leaving == toDesktop || g.launcher == nil:
		return nil
	}
	return g.launcher()
}

func (g *gameScreen) tickGame(frame input.Frame) {
	s := g.session
	g.menu.Follow(frame)
	g.padUsed = g.padUsed || g.menu.UsesPad() || frame.Axes != input.Levels{}.Axes
	g.watchErrors()
	for _, l := range slices.Backward(g.layers) {
		l.Tick(&frame)
	}
	wantsMenu := g.takeMenuKey(&frame)
	frame.Events = append(g.bindEvents(), frame.Events...)
	s.Advance(frame)
	g.watchErrors()
	stopped := s.stopped() != nil
	g.faultSeen = g.faultSeen && stopped
	if s.TakeMenuRequest() || wantsMenu || stopped && !g.faultSeen && !g.errors.Open() {
		g.openMenu()
	}
}

func (g *gameScreen) tickMenu(frame input.Frame) {
	g.session.Idle()
	g.menu.Tick(frame)
	if !g.menu.IsOpen() {
		g.session.ReleaseKeys()
	}
}

// isAttended says whether there is a player to wait for.
func (g *gameScreen) isAttended() bool {
	o := g.session.options
	return o.Ticks == UntilQuit && (!o.Autopilot || o.Replay != "")
}

func (g *gameScreen) watchErrors() {
	s := g.session
	g.errors.Watch(s.Log)
	g.errors.Ending = s.fatal != nil
	g.errors.Saving = g.canSave()
}

// Draw implements window.Screen.
func (g *gameScreen) Draw(canvas *draw.Canvas, between float64) {
	s := g.session
	s.Show(canvas, between)
	g.watchErrors()
	g.errors.Scale = g.menu.View().Scale
	s.notice.Scale = g.errors.Scale
	for _, l := range g.layers {
		canvas.NewLayer()
		l.Draw(canvas)
	}
	canvas.NewLayer()
	g.menu.Draw(canvas)
	s.notice.Draw(canvas)
}

// Mixer implements window.Sounder. Music plays on under the menu.
func (g *gameScreen) Mixer() *audio.Mixer {
	s := g.session
	if s.playback != nil && s.playback.Seeking() {
		return nil
	}
	s.Stage.Mixer.PauseEffects(g.menu.IsOpen())
	return s.Stage.Mixer
}

// Cursor implements window.Pointer.
func (g *gameScreen) Cursor() string {
	if s := g.session; g.menu.IsOpen() || g.errors.Open() || s.playback != nil {
		return ""
	}
	return g.session.Stage.SystemCursor()
}

// Title implements window.Titler.
func (g *gameScreen) Title() string {
	return cmp.Or(g.session.options.Shell.Title, g.session.gameName()+" - umg")
}
