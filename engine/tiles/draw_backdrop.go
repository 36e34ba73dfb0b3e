package tiles

import (
	"image"
	"image/draw"
	"math"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/tiles/internal/tiled"
)

const (
	// leastRepeat is the length that a small image is repeated to in advance, so that few quads fill the view.
	leastRepeat = 128
	// mostRepeats is how many copies are drawn along each axis, however far out the camera is.
	mostRepeats = 256
)

// backdrop is an image layer.
type backdrop struct {
	image            *image.RGBA
	repeatX, repeatY bool
}

func newBackdrop(l *tiled.Layer) backdrop {
	size, copies := l.Image.Rect.Size(), image.Pt(1, 1)
	if l.RepeatX {
		copies.X = max(leastRepeat/size.X, 1)
	}
	if l.RepeatY {
		copies.Y = max(leastRepeat/size.Y, 1)
	}
	b := backdrop{l.Image, l.RepeatX, l.RepeatY}
	if copies == image.Pt(1, 1) {
		return b
	}
	b.image = image.NewRGBA(image.Rect(0, 0, size.X*copies.X, size.Y*copies.Y))
	for i := range copies.X * copies.Y {
		at := image.Pt(i%copies.X*size.X, i/copies.X*size.Y)
		draw.Draw(b.image, l.Image.Rect.Add(at), l.Image, image.Point{}, draw.Src)
	}
	return b
}

func (b backdrop) draw(canvas native.Canvas) {
	view := viewOf(canvas)
	width, height := float64(b.image.Rect.Dx()), float64(b.image.Rect.Dy())
	left, across := repeats(b.repeatX, view.X/width, view.W/width)
	top, down := repeats(b.repeatY, view.Y/height, view.H/height)
	for i := range across * down {
		box := tiled.Box{X: float64((left + float64(i%across)) * width), Y: float64((top + float64(i/across)) * height), W: width, H: height}
		canvas.Quad(quadOf(b.image, b.image.Rect, box.Corners(0)))
	}
}

// repeats returns the copies that cover a stretch of an axis, which is measured in copies.
func repeats(repeat bool, start, length float64) (first float64, count int) {
	switch {
	case !repeat:
		return 0, 1
	case length < mostRepeats:
		return math.Floor(start), int(length) + 2
	}
	return math.Floor(start+float64(length/2)) - mostRepeats/2, mostRepeats
}
