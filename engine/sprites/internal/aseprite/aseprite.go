// Package aseprite reads Aseprite's own files and its JSON export into one form:
// flat frames, with their times, pivots and tags.
//
// Start at aseprite.go. file.go and chunks.go parse the binary format, flatten.go,
// cel.go and blend.go paint its frames, and export.go reads the JSON.
package aseprite

import (
	"fmt"
	"image"
	"image/draw"
)

// The limits of one sheet.
const (
	MaxFrames = 4096
	MaxTags   = 1024
	// MaxPixels bounds the frames' images, taken together.
	MaxPixels = 64 << 20

	maxSide   = 4096
	maxLayers = 1024
	maxSlices = 1024
)

// defaultMilliseconds is how long Aseprite makes a new frame.
const defaultMilliseconds = 100

// Sheet is an animation. It has at least one frame.
type Sheet struct {
	Frames []Frame
	Tags   []Tag
}

// Frame is one picture, with its layers flattened.
type Frame struct {
	// Image is the part of the canvas that has anything on it, or nil. It starts at 0, 0.
	Image *image.RGBA
	// Offset is where that part lies on the canvas.
	Offset       image.Point
	Canvas       image.Point
	Milliseconds int
	// Pivot is a point of the canvas, or nil.
	Pivot *image.Point
}

// Tag is a named run of frames, which count from 0.
type Tag struct {
	Name              string
	From, To          int
	Reverse, PingPong bool
	// Passes is 0 for no limit. There and back is two.
	Passes int
}

// directions are in the order of their numbers in a binary file.
var directions = []string{"forward", "reverse", "pingpong", "pingpong_reverse"}

func (t *Tag) setDirection(direction int) {
	t.Reverse, t.PingPong = direction&1 != 0, direction&2 != 0
}

// sliceKey is where a slice is, from one frame until its next key.
type sliceKey struct {
	frame int
	// pivot is a point of the canvas, or nil while the slice is hidden or has none.
	pivot *image.Point
}

// applyPivots gives each frame the pivot of the first slice that has one there.
func (s *Sheet) applyPivots(slices [][]sliceKey) {
	for _, keys := range slices {
		var pivot *image.Point
		for i := range s.Frames {
			for ; len(keys) > 0 && keys[0].frame <= i; keys = keys[1:] {
				pivot = keys[0].pivot
			}
			if s.Frames[i].Pivot == nil {
				s.Frames[i].Pivot = pivot
			}
		}
	}
}

// Crop copies a part of an image to one that starts at 0, 0. As an image of its own, a frame shares
// a texture with other sheets' frames, and its neighbours never show, however it is scaled.
func Crop(source image.Image, corner, size image.Point) *image.RGBA {
	part := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(part, part.Rect, source, corner, draw.Src)
	return part
}

func tooMany(what string, limit int) error {
	return fmt.Errorf("it has more than the limit of %d %s; split it into several files", limit, what)
}

var errTooManyPixels = tooMany("megapixels of frames", MaxPixels>>20)
