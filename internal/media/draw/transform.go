package draw

import "math"

// Matrix is an affine transform: x becomes A*x + C*y + X, and y becomes B*x + D*y + Y.
type Matrix struct{ A, B, C, D, X, Y float64 }

// Apply transforms a point.
func (m *Matrix) Apply(x, y float64) (float64, float64) {
	return m.A*x + m.C*y + m.X, m.B*x + m.D*y + m.Y
}

// magnification returns how much longer lines become, on average.
func (m *Matrix) magnification() float64 { return math.Sqrt(math.Abs(m.A*m.D - m.B*m.C)) }

// upright says whether level lines stay level, and plumb ones plumb.
func (m *Matrix) upright() bool { return m.B == 0 && m.C == 0 }

// Origin returns to the view's own coordinates, with 0, 0 at the top left.
func (c *Canvas) Origin() { c.matrix = Matrix{A: c.density, D: c.density} }

// Transform applies m to everything drawn afterward.
func (c *Canvas) Transform(m Matrix) {
	o := c.matrix
	x, y := o.Apply(m.X, m.Y)
	c.matrix = Matrix{o.A*m.A + o.C*m.B, o.B*m.A + o.D*m.B, o.A*m.C + o.C*m.D, o.B*m.C + o.D*m.D, x, y}
}

// Translate moves the origin.
func (c *Canvas) Translate(x, y float64) { c.matrix.X, c.matrix.Y = c.matrix.Apply(x, y) }

// Scale magnifies about the origin.
func (c *Canvas) Scale(x, y float64) { c.Transform(Matrix{A: x, D: y}) }

// Rotate turns clockwise about the origin.
func (c *Canvas) Rotate(radians float64) {
	sin, cos := math.Sincos(radians)
	c.Transform(Matrix{A: cos, B: sin, C: -sin, D: cos})
}

// ToView returns where a point would be drawn, in the view's coordinates.
func (c *Canvas) ToView(x, y float64) (float64, float64) {
	x, y = c.matrix.Apply(x, y)
	return x / c.density, y / c.density
}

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
	return Camera{c.X + (next.X-c.X)*t, c.Y + (next.Y-c.Y)*t, c.Zoom + (next.Zoom-c.Zoom)*t,
		c.Rot + math.Remainder(next.Rot-c.Rot, 2*math.Pi)*t}
}

const compassPoints = 1024

var compass = func() (table [compassPoints]point) {
	for i := range table {
		table[i].y, table[i].x = math.Sincos(2 * math.Pi * float64(i) / compassPoints)
	}
	return table
}()

// roughSincos is right to six places, and several times faster than math.Sincos.
func roughSincos(radians float64) (sin, cos float64) {
	const step = 2 * math.Pi / compassPoints
	whole := int(radians * (1 / step))
	rest, near := radians-float64(whole)*step, &compass[whole&(compassPoints-1)]
	keep := 1 - rest*rest/2
	return near.y*keep + near.x*rest, near.x*keep - near.y*rest
}
