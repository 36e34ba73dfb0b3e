package stage

import (
	"math"

	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/state/save"
)

// The view is the camera and a size. Neither is in the world or its hash; they
// reach a tick only through the methods here.

var firstCamera = draw.Camera{Zoom: 1}

// SetCamera moves the camera. Frames show it on its way from where the tick found it.
func (s *Stage) SetCamera(camera draw.Camera) { s.camera = camera }

// Camera returns the camera of the tick, or of the moment that is being drawn.
func (s *Stage) Camera() draw.Camera {
	if s.Canvas == nil {
		return s.camera
	}
	return s.cameraBefore.Toward(s.camera, s.between)
}

// Size returns the size of the view. A frame may learn of a change before a tick does.
func (s *Stage) Size() (width, height float64) {
	if s.Canvas == nil {
		return float64(s.Input.Levels().Width), float64(s.Input.Levels().Height)
	}
	return s.Canvas.Size()
}

// PointerInWorld returns what the tick's camera shows under the pointer, even during a frame.
func (s *Stage) PointerInWorld() (x, y float64) {
	levels := s.Input.Levels()
	return s.camera.ToWorld(levels.X, levels.Y, float64(levels.Width), float64(levels.Height))
}

// Save returns what a save keeps of the stage.
func (s *Stage) Save() save.Player {
	return save.Player{Saved: s.Input.Save(), Camera: s.camera, Music: s.music}
}

// Restore takes up where Save left off. It ignores a camera that no mod could have set.
func (s *Stage) Restore(player save.Player) {
	s.Input.Restore(player.Saved)
	s.restoreMusic(player.Music)
	c := player.Camera
	finite := max(math.Abs(c.X), math.Abs(c.Y), math.Abs(c.Zoom), math.Abs(c.Rot)) <= math.MaxFloat64
	if finite && c.Zoom > 0 {
		s.camera = c
	}
	s.cameraBefore = s.camera
}
