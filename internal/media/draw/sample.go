package draw

import (
	"image"
	"math"
)

// sampler reads a page for one triangle. It is the twin of the shaders in internal/app/window.
type sampler struct {
	texture *image.RGBA
	within  image.Rectangle
	// reach is the width and height of the box of texels that a pixel averages.
	reach point
	Filter
}

func (s *sampler) filtered(at point) Color {
	var color Color
	if s.Spread == 0 {
		color = s.average(at)
	} else {
		falling, rising := point{1, 1}.times(float64(s.Spread)), point{1, -1}.times(float64(s.Spread))
		color = s.average(at.minus(falling)).Toward(s.average(at.plus(falling)), 0.5).
			Toward(s.average(at.minus(rising)).Toward(s.average(at.plus(rising)), 0.5), 0.5)
	}
	if s.Grey != 0 {
		grey := 0.299*color.R + 0.587*color.G + 0.114*color.B
		color = color.Toward(Color{grey, grey, grey, color.A}, s.Grey)
	}
	return color
}

// average touches at most four texels.
func (s *sampler) average(at point) Color {
	low, high := at.minus(s.reach.times(0.5)), at.plus(s.reach.times(0.5))
	left, right := s.column(low.x), s.column(high.x)
	upper, lower := s.row(low.y), s.row(high.y)
	a, b := [4]byte(upper[left:]), [4]byte(upper[right:])
	c, d := [4]byte(lower[left:]), [4]byte(lower[right:])
	if a == b && a == c && a == d {
		return fromBytes(a)
	}
	across := unit(float32((high.x - math.Floor(high.x)) / s.reach.x))
	down := unit(float32((high.y - math.Floor(high.y)) / s.reach.y))
	return fromBytes(a).Toward(fromBytes(b), across).Toward(fromBytes(c).Toward(fromBytes(d), across), down)
}

func (s *sampler) column(u float64) int {
	return 4 * min(max(int(u), s.within.Min.X), s.within.Max.X-1)
}

func (s *sampler) row(v float64) []byte {
	return s.texture.Pix[s.texture.Stride*min(max(int(v), s.within.Min.Y), s.within.Max.Y-1):]
}
