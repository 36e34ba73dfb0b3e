package stage

import (
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/state/save"
)

// Rumble is a shake of a gamepad. Its two motors each go from 0 to 1.
type Rumble struct{ Strong, Weak, Seconds float64 }

// feedback is what a game asks of a player's own devices. No mod can read it back.
type feedback struct {
	cursor save.Cursor
	rumble *Rumble
}

// StartRumble replaces any rumble that the window has not yet taken.
func (f *feedback) StartRumble(r Rumble) { f.rumble = &r }

// TakeRumble returns the rumble that was last asked for, once, or nil.
func (f *feedback) TakeRumble() *Rumble {
	r := f.rumble
	f.rumble = nil
	return r
}

// SetCursor changes every player's pointer.
func (s *Stage) SetCursor(cursor save.Cursor) {
	for _, p := range s.Players {
		p.cursor = cursor
	}
}

// SystemCursor names the shape that the window should show, which under an image is "none".
func (s *Stage) SystemCursor() string {
	if s.cursor.Image != "" {
		return "none"
	}
	return s.cursor.Shape
}

// drawCursor draws a pointer that is an image, so that a screenshot or a replay has it too.
func (s *Stage) drawCursor() {
	if s.cursor.Image == "" {
		return
	}
	image, err := s.Assets.Image(s.cursor.Image)
	if err != nil { // a save may name one that has gone
		s.SetCursor(save.Cursor{})
		return
	}
	defer s.Canvas.Restore(s.Canvas.Isolate())
	width, height := image.Size()
	at, sprite := s.Input.Levels(), s.Canvas.Sprite(image)
	s.Canvas.Origin()
	s.Canvas.SetColor(draw.White)
	s.Canvas.Stamp(&sprite, at.X-s.cursor.X+float64(float64(width)/2), at.Y-s.cursor.Y+float64(float64(height)/2), 0, 1, 1)
}
