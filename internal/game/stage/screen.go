package stage

import (
	"math"

	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/input"
)

// screen is how the view reaches the window.
type screen struct {
	Resolution draw.Resolution
	Effects    draw.Effects

	// These are of the last frame.
	width, height    float64
	framing, applied bool
}

// compose calls paint in the view, and adds the effects.
func (s *Stage) compose(canvas *draw.Canvas, paint func()) {
	s.width, s.height = canvas.Size()
	s.framing, s.applied = true, false
	defer func() { s.framing = false }()
	canvas.UseTargets(&s.targets)
	canvas.InView(s.Resolution, func() {
		paint()
		s.applyEffects()
		s.drawCursor()
	})
	canvas.Scanlines(s.Effects.Scanlines, s.Resolution)
}

// BeginHud applies the effects now, if they are to spare what follows.
func (s *Stage) BeginHud() {
	if s.Effects.SpareHud && s.rendering == 0 {
		s.applyEffects()
	}
}

func (s *Stage) applyEffects() {
	s.Canvas.SetBackground(s.Background)
	if s.applied {
		return
	}
	s.applied = true
	effects := s.Effects
	if s.Canvas.Calm {
		effects = effects.Calmed()
	}
	s.Canvas.Apply(effects)
}

// WindowCamera returns the camera that would show the world where it is seen, if the view were the whole canvas.
func (s *Stage) WindowCamera(canvas *draw.Canvas) draw.Camera {
	width, height := canvas.Size()
	camera := s.Camera()
	camera.Zoom *= s.Resolution.ToWindow(width, height, canvas.Density()).A
	return camera
}

// Aim moves the pointer of a frame from the window's coordinates to the view's. That
// depends on the display, so it comes before the frame is recorded or sent. A frame
// with no density came from no window, and is in the view's already.
func (s *Stage) Aim(frame *input.Frame) {
	if s.Resolution.Fixed() && frame.Density > 0 {
		toView := s.Resolution.ToWindow(float64(frame.Width), float64(frame.Height), frame.Density).Inverse()
		x, y := toView.Apply(frame.X, frame.Y)
		// Sixteenths keep aiming as fine as the window's pixels, and recordings short.
		frame.X, frame.Y = math.Round(x*16)/16, math.Round(y*16)/16
	}
}
