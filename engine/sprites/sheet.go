package sprites

import (
	"fmt"
	"image"
	"maps"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/umg/umg/engine/native"
)

// sheet is numbered frames, and the tags that play them. It never changes.
type sheet struct {
	name     string
	pictures []native.Picture
	// ticks is how long each frame lasts, unless a tag has a rate of its own.
	ticks []float64
	tags  map[string]*clip
	// whole is what plays with no tag.
	whole *clip
	// pixels is the size of all the images.
	pixels int

	recentTags memo[clip]
}

// newSheet returns a sheet with no tags yet.
func newSheet(name string, pictures []native.Picture, ticks []float64) *sheet {
	s := &sheet{name: name, pictures: pictures, ticks: ticks, tags: map[string]*clip{}, whole: newClip(tag{to: len(ticks) - 1}, ticks)}
	for i, picture := range pictures {
		pictures[i].Name = name
		if picture.Image != nil {
			s.pixels += picture.Image.Rect.Dx() * picture.Image.Rect.Dy()
		}
	}
	return s
}

// tagKey makes one name of those that differ only in how their accents are written.
func tagKey(name string) string { return norm.NFC.String(name) }

// clip returns the clip of a tag, which is "" for none.
func (s *sheet) clip(tag string) (*clip, error) {
	if tag == "" {
		return s.whole, nil
	}
	if c := s.tags[tagKey(tag)]; c != nil {
		return c, nil
	}
	if len(s.tags) == 0 {
		return nil, fmt.Errorf("the sheet %q has no tags; leave the tag out to play all its frames", s.name)
	}
	return nil, fmt.Errorf("the sheet %q has no tag %.60q%s", s.name, tag, native.Suggest(tag, slices.Sorted(maps.Keys(s.tags))))
}

func (s *sheet) checkFrame(frame float64) error {
	if frame < 1 || frame > float64(len(s.pictures)) {
		return fmt.Errorf("the sheet %q has no frame %g; choose one from 1 to %d", s.name, frame, len(s.pictures))
	}
	return nil
}

func middle(r image.Rectangle) native.Point {
	return native.Point{X: float64(r.Min.X+r.Max.X) / 2, Y: float64(r.Min.Y+r.Max.Y) / 2}
}
