package stage

import (
	"math"

	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/state/save"
)

// The view is the camera and a size. Neither is in the world or its hash; they
// reach a tick only through the methods here.

var firstCamera = draw.Camera{Zoom: 1}

// SetCamera moves every player's camera. Frames show it on its way from where the tick found it.
func (s *Stage) SetCamera(camera draw.Camera) {
	for _, p := range s.Players {
		p.camera = camera
	}
}

// SetOwnCamera moves the camera of one player's screen.
func (p *Player) SetOwnCamera(camera draw.Camera) { p.camera = camera }

// Camera returns the camera of the tick, or of the moment that is being drawn.
func (s *Stage) Camera() draw.Camera {
	if s.Canvas == nil {
		return s.camera
	}
	return s.cameraBefore.Toward(s.camera, s.between)
}

// Size returns the size of the view. A frame may learn of a change before a tick does.
func (s *Stage) Size() (width, height float64) {
	if !s.framing || s.Resolution.Fixed() {
		return s.TickSize()
	}
	return s.width, s.height
}

// TickSize returns the size that the tick knows, even during a frame.
func (s *Stage) TickSize() (width, height float64) {
	if r := s.Resolution; r.Fixed() {
		return float64(r.Width), float64(r.Height)
	}
	return float64(s.Input.Levels().Width), float64(s.Input.Levels().Height)
}

// PointerInWorld returns what the tick's camera shows under the pointer, even during a frame.
func (s *Stage) PointerInWorld() (x, y float64) {
	levels := s.Input.Levels()
	width, height := s.TickSize()
	return s.camera.ToWorld(levels.X, levels.Y, width, height)
}

// Save returns what a save keeps of the stage.
func (s *Stage) Save() save.Player {
	saved := s.Players[0].save()
	saved.Music = s.music
	saved.Picture = s.savePicture()
	for _, p := range s.Players[1:] {
		saved.Others = append(saved.Others, p.save())
	}
	return saved
}

func (p *Player) save() save.Player {
	return save.Player{Saved: p.Input.Save(), Camera: p.camera, Cursor: p.cursor, Away: !p.Present, Remote: p.Remote}
}

// Restore takes up where Save left off.
func (s *Stage) Restore(saved save.Player) {
	s.restoreMusic(saved.Music)
	all := append([]save.Player{saved}, saved.Others...)
	for i, p := range s.Players[:min(len(s.Players), len(all))] {
		if !all[i].Away {
			s.seat(p, all[i].Remote)
		}
		p.restore(all[i])
	}
}

// restore ignores a camera that no mod could have set.
func (p *Player) restore(saved save.Player) {
	p.Input.Restore(saved.Saved)
	p.cursor = saved.Cursor
	c := saved.Camera
	finite := max(math.Abs(c.X), math.Abs(c.Y), math.Abs(c.Zoom), math.Abs(c.Rot)) <= math.MaxFloat64
	if finite && c.Zoom > 0 {
		p.camera = c
	}
	p.cameraBefore = p.camera
}
