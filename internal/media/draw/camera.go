package draw

import (
	"math"

	"github.com/umg/umg/internal/basics/number"
)

// Camera says which point of the world is in the middle of the view, how many
// units of the view a world unit takes, and how far the camera is turned.
type Camera struct{ X, Y, Zoom, Rot float64 }

// Matrix returns the transform from the world to a view of this size.
func (c Camera) Matrix(width, height float64) Matrix {
	sin, cos := number.Sincos(-c.Rot)
	m := Matrix{A: cos * c.Zoom, B: sin * c.Zoom, C: -sin * c.Zoom, D: cos * c.Zoom, X: float64(width / 2), Y: float64(height / 2)}
	m.X, m.Y = m.Apply(-c.X, -c.Y)
	return m
}

// ToWorld returns what is under a point of a view of this size.
func (c Camera) ToWorld(x, y, width, height float64) (float64, float64) {
	sin, cos := number.Sincos(c.Rot)
	x, y = (x-float64(width/2))/c.Zoom, (y-float64(height/2))/c.Zoom
	return c.X + float64(x*cos) - float64(y*sin), c.Y + float64(x*sin) + float64(y*cos)
}

// Toward returns the camera that is a share t of the way from c to next. A jump
// across much of the view is a cut, and gives next at once.
func (c Camera) Toward(next Camera, t float64) Camera {
	const cut = 300
	if t >= 1 || number.Hypot(next.X-c.X, next.Y-c.Y)*next.Zoom > cut {
		return next
	}
	return Camera{
		X:    c.X + float64((next.X-c.X)*t),
		Y:    c.Y + float64((next.Y-c.Y)*t),
		Zoom: c.Zoom + float64((next.Zoom-c.Zoom)*t),
		Rot:  c.Rot + float64(math.Remainder(next.Rot-c.Rot, 2*math.Pi)*t),
	}
}
