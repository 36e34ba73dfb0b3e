package session

import (
	"context"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/app/inspector"
	"github.com/umg/umg/internal/app/overlay"
	"github.com/umg/umg/internal/app/window"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/audio"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
)

// lingerTicks is how long a window stays open to say why a limit ended the game.
const lingerTicks = 5 * native.TickRate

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
	session *Session
	errors  overlay.Errors
	layers  []layer // bottom first

	interrupted context.Context
	stopSignals func()
	ticksEnded  int
}

// Screen returns the game as a window shows it.
func (s *Session) Screen() window.Screen { return s.screen() }

// screen is where layers are listed.
func (s *Session) screen() *gameScreen {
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
	s.Advance(frame)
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
	g.errors.Saving = g.session.willRescue() && g.session.wholeSteps > 0
	g.ticksEnded++
	return g.session.options.Ticks == UntilQuit && !g.session.Ended() && g.errors.Open() && g.ticksEnded < lingerTicks
}

// Draw implements window.Screen.
func (g *gameScreen) Draw(canvas *draw.Canvas, between float64) {
	s := g.session
	s.Show(canvas, between)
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
