package session

import (
	"cmp"
	"errors"

	"github.com/umg/umg/internal/app/overlay"
	"github.com/umg/umg/internal/app/window"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
)

// join is [Run] for a guest.
func join(options Options) error {
	screen := &joinScreen{joining: StartJoining(options)}
	played := window.ErrNoWindow
	if !options.Headless {
		own := &screen.joining.game.options
		own.loadPlayer(func(err error) { own.Printf("error: %v", err) })
		played = window.Run(screen, own.window("umg"))
		if errors.Is(played, window.ErrNoWindow) {
			own.GoHeadless(played.Error())
		}
	}
	if errors.Is(played, window.ErrNoWindow) {
		inRealTime(screen.poll)
		if screen.session != nil {
			played = screen.session.play()
		}
	}
	if screen.session == nil {
		screen.joining.Cancel()
		screen.poll()
		return screen.err
	}
	defer screen.session.Close()
	return cmp.Or(played, screen.session.Finish())
}

// joinScreen shows how far a guest has got, until it has a game.
type joinScreen struct {
	joining *Joining
	session *Session
	err     error
}

// poll says whether there is more to wait for.
func (j *joinScreen) poll() bool {
	j.session, j.err = j.joining.Poll()
	return j.session == nil && j.err == nil
}

// Tick implements window.Screen.
func (j *joinScreen) Tick(frame input.Frame) window.Screen {
	switch {
	case frame.Pressed("escape"):
		return nil
	case j.poll():
		return j
	case j.session != nil:
		return j.session.Screen(nil)
	}
	return nil
}

// Draw implements window.Screen.
func (j *joinScreen) Draw(canvas *draw.Canvas, _ float64) {
	canvas.SetBackground(draw.Color{A: 1})
	overlay.Banner(j.joining.Status).Draw(canvas)
}
