package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/engine/audio"
	"github.com/umg/umg/internal/engine/draw"
	"github.com/umg/umg/internal/engine/input"
	"github.com/umg/umg/internal/engine/mod"
	"github.com/umg/umg/internal/engine/overlay"
	"github.com/umg/umg/internal/engine/window"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/tools/inspector"
)

// lastWordTicks is how long a window stays open to say why a limit ended the game.
const lastWordTicks = 5 * native.TickRate

// layer is a tool that sits on top of the game in a window.
type layer interface {
	// Tick runs before each of the game's ticks. Presses that it takes from the
	// frame never reach the game, or a recording of it.
	Tick(*input.Frame)
	// Draw gets a canvas in the view's coordinates.
	Draw(*draw.Canvas)
}

// gameScreen is a session in a window.
type gameScreen struct {
	session *session
	errors  overlay.Errors
	layers  []layer // bottom first

	interrupted context.Context
	stopSignals func()
	ticksEnded  int
}

// newGameScreen is where layers are listed.
func newGameScreen(s *session) *gameScreen {
	g := &gameScreen{session: s}
	g.interrupted, g.stopSignals = signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	g.layers = []layer{
		quickKeys{s},
		&s.notice,
		&inspector.Inspector{Game: func() *host.Host { return s.Host }},
		&g.errors,
	}
	return g
}

// Tick implements window.Screen.
func (g *gameScreen) Tick(frame input.Frame) window.Screen {
	s := g.session
	for _, l := range slices.Backward(g.layers) {
		l.Tick(&frame)
	}
	if !s.over() {
		frame.Autopilot = s.flags.autopilot
		s.tick(frame)
	}
	if g.interrupted.Err() != nil || s.over() && !g.lingers() {
		return nil
	}
	return g
}

// lingers keeps the window open for a moment after a limit has ended the game,
// for a player who has no terminal to read.
func (g *gameScreen) lingers() bool {
	g.errors.Watch(g.session.Log)
	g.errors.Ending = g.session.fatal != nil
	g.ticksEnded++
	return g.session.flags.ticks == untilQuit && !g.session.ended && g.errors.Open() && g.ticksEnded < lastWordTicks
}

// Draw implements window.Screen.
func (g *gameScreen) Draw(canvas *draw.Canvas, between float64) {
	s := g.session
	if s.fatal == nil {
		s.fatal = s.Draw(canvas, between)
	}
	g.errors.Watch(s.Log)
	for _, l := range g.layers {
		canvas.NewLayer()
		l.Draw(canvas)
	}
}

// Leave implements window.Leaver.
func (g *gameScreen) Leave() { g.stopSignals() }

// Mixer implements window.Sounder.
func (g *gameScreen) Mixer() *audio.Mixer { return g.session.Stage.Mixer }

// Title implements window.Titler.
func (g *gameScreen) Title() string { return g.session.gameName() + " - umg" }

// gameName is that of the last playable mod, or else of the last mod.
func (s *session) gameName() string {
	mods := s.Config.Mods
	for _, m := range slices.Backward(mods) {
		if m.Type == mod.Playable {
			return m.Name
		}
	}
	return mods[len(mods)-1].Name
}

// chooseDisplay makes the run headless if it has to be.
func (a *app) chooseDisplay(f *runFlags) {
	if !f.headless && !window.Available() {
		a.goHeadless(f, "there is no display")
	} else if f.headless {
		a.goHeadless(f, "")
	}
}

func (a *app) goHeadless(f *runFlags, reason string) {
	f.headless, f.autopilot = true, true
	if f.ticks == untilQuit && !f.watch && !f.replaying {
		f.ticks = headlessTicks
	}
	if reason != "" && (f.watch || f.replaying) {
		a.printf("note: %s, so this runs headless", reason)
	} else if reason != "" {
		a.printf("note: %s, so this plays %.4g simulated seconds headless, on autopilot", reason, float64(f.ticks)/native.TickRate)
	}
}

// play runs the session to its end, in a window if one opens.
func (s *session) play() error {
	if !s.flags.headless {
		screen := newGameScreen(s)
		err := window.Run(screen, window.Options{Title: screen.Title(), Screenshot: s.flags.screenshot})
		if !errors.Is(err, window.ErrNoWindow) {
			return err
		}
		screen.Leave()
		s.app.goHeadless(s.flags, err.Error())
		s.Stage.Input.SetAutopilot(true)
	}
	offMainThread(s.playHeadless)
	return s.writeScreenshot()
}

// writeScreenshot draws the only frame of a headless run, if one was asked for.
func (s *session) writeScreenshot() error {
	if s.flags.screenshot == "" || s.fatal != nil {
		return nil
	}
	var canvas *draw.Canvas
	canvas, s.fatal = s.Picture()
	return draw.WriteScreenshot(s.flags.screenshot, canvas.Rasterize())
}
