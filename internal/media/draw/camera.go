package draw

import "math"

// Camera says which point of the world is in the middle of the view, how many
// units of the view a world unit takes, and how far the camera is turned.
type Camera struct{ X, Y, Zoom, Rot float64 }

// Matrix returns the transform from the world to a view of this size.
func (c Camera) Matrix(width, height float64) Matrix {
	sin, cos := math.Sincos(-c.Rot)
	m := Matrix{A: cos * c.Zoom, B: sin * c.Zoom, C: -sin * c.Zoom, D: cos * c.Zoom, X: width / 2, Y: height / 2}
	m.X, m.Y = m.Apply(-c.X, -c.Y)
	return m
}

// ToWorld returns what is under a point of a view of this size.
func (c Camera) ToWorld(x, y, width, height float64) (float64, float64) {
	sin, cos := math.Sincos(c.Rot)
	x, y = (x-width/2)/c.Zoom, (y-height/2)/c.Zoom
	return c.X + x*cos - y*sin, c.Y + x*sin + y*cos
}

// Toward returns the camera that is a share t of the way from c to next. A jump
// across much of the view is a cut, and gives next at once.
func (c Camera) Toward(next Camera, t float64) Camera {
	const cut = 300
	if t >= 1 || math.Hypot(next.X-c.X, next.Y-c.Y)*next.Zoom > cut {
		return next
	}
	return Camera{
		X:    c.X + (next.X-c.X)*t,
		Y:    c.Y + (next.Y-c.Y)*t,
		Zoom: c.Zoom + (next.Zoom-c.Zoom)*t,
		Rot:  c.Rot + math.Remainder(next.Rot-c.Rot, 2*math.Pi)*t,
	}
}
