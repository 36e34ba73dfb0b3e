// Package umgebiten shows a [umg.Host] in an Ebitengine program, with the painter, input
// and sound of umg's own window.
//
// A [Game] is an [ebiten.Game], so it can be given to [ebiten.RunGame]. To make it a part
// of a game of your own, call its Update from yours, and its Draw with any image or sub-image.
package umgebiten

import (
	"cmp"
	"errors"
	"io"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/umg/umg"
	"github.com/umg/umg/internal/app/embedded"
	"github.com/umg/umg/internal/app/window"
	"github.com/umg/umg/internal/game/sim"
	"github.com/umg/umg/internal/host"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
)

// Game plays and draws a host. Between its calls the host is yours to use, loading included.
type Game struct {
	// NoInput keeps the keyboard, mouse and gamepads, which are otherwise player 1's,
	// from the game, and its cursor and rumble from them. What is fed through [umg.Host.Player] still reaches it.
	NoInput bool
	// NoSpeakers leaves the sound device alone. A process can open that only once, so set
	// this before the first Update if you use Ebitengine's audio, and play [Game.Sound] there.
	NoSpeakers bool

	host *umg.Host
	pane *window.Pane
	// listener is the game that had the devices' input in the last tick, if any did.
	listener *host.Host
	// failure is from a Draw, which cannot return it.
	failure error
}

// New returns a game that shows host.
func New(host *umg.Host) *Game { return &Game{host: host, pane: window.NewPane()} }

// Update plays the ticks that are due: 60 for each second of Updates, whatever
// [ebiten.SetTPS] says. To pause, do not call it. It returns what [umg.Host.Step]
// would, or [ebiten.Termination] when a mod has called umg.quit.
func (g *Game) Update() error {
	err := embedded.Use(g.host, "Update", func(game *host.Host, play func(input.Frame) error) (err error) {
		rate := game.TimeScale
		if game.Paused {
			rate = 1 // the game's own menus keep their speed
		}
		if !g.NoInput && g.listener != game {
			g.listener = game
			g.pane.Resend()
		}
		g.pane.Advance(rate, func(read input.Frame) bool {
			err = play(g.frameFor(game, read))
			if err == nil && game.Requests.Take(sim.Quit) {
				err = ebiten.Termination
			}
			return err == nil
		})
		g.giveFeedback(game)
		g.pane.Play(game.Stage.Mixer, !g.NoSpeakers)
		return err
	})
	err, g.failure = cmp.Or(err, g.failure), nil
	return err
}

// giveFeedback passes player 1's cursor and rumble to the devices, while those are that player's.
func (g *Game) giveFeedback(game *host.Host) {
	rumble := game.Stage.Local().TakeRumble()
	if g.NoInput {
		g.pane.Point("")
		return
	}
	g.pane.Point(game.Stage.SystemCursor())
	if rumble != nil {
		g.pane.Rumble(window.Rumble{Strong: rumble.Strong, Weak: rumble.Weak, Length: time.Duration(rumble.Seconds * float64(time.Second))})
	}
}

// frameFor returns what a tick gets of the devices' input.
func (g *Game) frameFor(game *host.Host, read input.Frame) input.Frame {
	frame := game.Stage.Input.Idle()
	if !g.NoInput {
		read.Autopilot = frame.Autopilot
		game.Stage.Aim(&read)
		return read
	}
	frame.Width, frame.Height = read.Width, read.Height
	if g.listener != nil {
		g.listener = nil
		clear(frame.Axes[:])
		frame.Events = []input.Event{{Kind: input.ReleaseAll}}
	}
	return frame
}

// Draw covers target with the game, whose view takes its size. If that is the screen or
// a sub-image of it, the pointer lines up with what is drawn.
func (g *Game) Draw(target *ebiten.Image) {
	if target == nil {
		g.failure = errors.New("Draw: the target is nil")
		return
	}
	g.failure = embedded.Use(g.host, "Draw", func(game *host.Host, _ func(input.Frame) error) (err error) {
		game.Flush()
		g.pane.Paint(target, func(canvas *draw.Canvas, between float64) { err = game.Draw(canvas, between) })
		return err
	})
}

// Layout asks for a screen of the window's size, at the monitor's full resolution. A
// game of your own with its own Layout need not call it.
func (g *Game) Layout(outsideWidth, outsideHeight int) (screenWidth, screenHeight int) {
	return g.pane.Layout(outsideWidth, outsideHeight)
}

// Sound returns the game's sound without end, as 48,000 pairs of little-endian float32
// a second: what audio.Context.NewPlayerF32 takes. Any goroutine may read it. It is for use with NoSpeakers.
func (g *Game) Sound() io.Reader { return g.pane.Sound() }

// Close stops the sound, gives the cursor back and frees the textures, and leaves the host open. If you mean
// to save a game that draws with renderTo, call it or save before RunGame returns.
func (g *Game) Close() { g.pane.Close() }
