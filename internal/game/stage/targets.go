package stage

import (
	"bytes"

	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/state/save"
	"github.com/umg/umg/internal/state/snapshot"
)

// pictures is the images that mods draw for themselves.
type pictures struct {
	targets draw.Targets
	// rendering counts the calls of RenderTo that are under way.
	rendering int
	// easel is the canvas for those outside a frame, which are painted at once, in software.
	easel *draw.Canvas
	// A save leaves out what is still as the mods' files and @load made it.
	loadedScreen    screen
	loadedPaintings map[*draw.Target]int
}

// RenderTo calls paint with the canvas set to a named image, which it makes if need be.
// Outside a frame it gives up painting once overdue says so.
func (s *Stage) RenderTo(name string, width, height int, paint func(), overdue func() bool) error {
	target, err := s.target(name, width, height)
	if err != nil {
		return err
	}
	if s.Canvas == nil {
		s.openEasel()
		defer s.closeEasel(overdue)
	}
	s.rendering++
	defer func() { s.rendering-- }()
	s.Canvas.RenderTo(target, paint)
	return s.Canvas.Err()
}

func (s *Stage) target(name string, width, height int) (*draw.Target, error) {
	if err := s.Assets.CanMake(name); err != nil {
		return nil, err
	}
	target, fresh, err := s.targets.Get(name, width, height)
	if fresh {
		s.Assets.SetMade(name, target.Image)
		s.Renderer.ForgetImages()
	}
	return target, err
}

func (s *Stage) openEasel() {
	if s.easel == nil {
		s.easel = draw.NewCanvas()
		s.easel.UseTargets(&s.targets)
	}
	s.easel.Begin(0, 0, 1)
	s.Canvas, s.between = s.easel, 1
	s.Renderer.BeginStill(s.easel)
}

func (s *Stage) closeEasel(overdue func() bool) {
	s.Canvas = nil
	s.easel.PaintTargets(overdue)
}

// Discard frees an image that RenderTo made.
func (s *Stage) Discard(name string) {
	if s.targets.Discard(name) {
		s.Assets.SetMade(name, nil)
		s.Renderer.ForgetImages()
	}
}

// Close lets the graphics card free the game's images.
func (s *Stage) Close() {
	for _, t := range s.targets.All() {
		s.targets.Discard(t.Image.Name)
	}
}

// Loaded notes what the mods' code has made. Call it once, after @load.
func (s *Stage) Loaded() {
	s.loadedScreen = s.screen
	s.loadedPaintings = map[*draw.Target]int{}
	for _, t := range s.targets.All() {
		s.loadedPaintings[t] = t.Paintings
	}
}

// savePicture returns what play has changed.
func (s *Stage) savePicture() (saved save.Picture) {
	if now := s.Resolution; now != s.loadedScreen.Resolution {
		saved.Resolution = &now
	}
	if now := s.Effects; now != s.loadedScreen.Effects {
		saved.Effects = &now
	}
	for _, t := range s.targets.All() {
		if t.Paintings != s.loadedPaintings[t] {
			pixels := t.Pixels()
			saved.Images = append(saved.Images, save.Image{Name: t.Image.Name, Width: pixels.Rect.Dx(), Height: pixels.Rect.Dy(), Copied: bytes.Clone(pixels.Pix)})
		}
	}
	return saved
}

// RestorePicture comes before the world is restored, whose components may name its images.
// It ignores what no mod could make now, such as an image whose name a file has taken.
func (s *Stage) RestorePicture(saved save.Picture) error {
	if r := saved.Resolution; r != nil && r.Valid() {
		s.Resolution = *r
	}
	if saved.Effects != nil {
		s.Effects = saved.Effects.Clamped()
	}
	pixels := 0
	for _, img := range saved.Images {
		target, err := s.target(img.Name, img.Width, img.Height)
		if err != nil {
			continue
		}
		pixels += img.Width * img.Height
		if pixels > draw.MaxTargetPixels || target.Load(img.Pixels()) != nil {
			return snapshot.Damaged("an image")
		}
	}
	return nil
}
