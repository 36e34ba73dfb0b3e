package draw

import "math"

// Mode chooses between a shape's inside and its outline.
type Mode uint8

// The modes.
const (
	Fill Mode = iota
	Outline
)

// Rect draws a rectangle from its top left corner.
func (c *Canvas) Rect(mode Mode, x, y, width, height float64) {
	c.RoundRect(mode, x, y, width, height, 0)
}

// RoundRect draws a rectangle whose corners have a radius.
func (c *Canvas) RoundRect(mode Mode, x, y, width, height, radius float64) {
	left, right := min(x, x+width), max(x, x+width)
	top, bottom := min(y, y+height), max(y, y+height)
	radius = min(radius, (right-left)/2, (bottom-top)/2)
	c.path = c.path[:0]
	if radius > 0 {
		c.addArc(right-radius, top+radius, radius, -math.Pi/2, 0)
		c.addArc(right-radius, bottom-radius, radius, 0, math.Pi/2)
		c.addArc(left+radius, bottom-radius, radius, math.Pi/2, math.Pi)
		c.addArc(left+radius, top+radius, radius, math.Pi, 3*math.Pi/2)
	} else {
		c.addPoints(left, top, right, top, right, bottom, left, bottom)
		c.cropUpright()
	}
	// Upright rectangles keep hard edges, so that they meet with no seam.
	if c.finish(mode, radius > 0 || !c.matrix.upright()) {
		c.note("rectangle", "", x, y)
	}
}

// cropUpright pulls an upright rectangle in to near the view, as one that spans
// the world is too large for a vertex to place.
func (c *Canvas) cropUpright() {
	if !c.matrix.upright() {
		return
	}
	margin := c.lineWidth*c.matrix.magnification() + 2
	for i, p := range c.path {
		c.path[i] = point{min(max(p.x, -margin), c.width+margin), min(max(p.y, -margin), c.height+margin)}
	}
}

// Arc draws a slice of a disc, or as an outline the curve alone, between two angles.
func (c *Canvas) Arc(mode Mode, x, y, radius, from, to float64) {
	if math.Abs(to-from) >= 2*math.Pi {
		c.Circle(mode, x, y, radius)
		return
	}
	c.path = c.path[:0]
	if mode == Fill {
		c.addPoints(x, y)
	}
	c.addArc(x, y, radius, from, to)
	if mode == Fill && c.fillFan(true) || mode == Outline && c.stroke(false) {
		c.note("arc", "", x, y)
	}
}

// Line draws lines through points, given as x, y, x, y...
func (c *Canvas) Line(points ...float64) {
	c.path = c.path[:0]
	c.addPoints(points...)
	if c.stroke(false) {
		c.note("line", "", points[0], points[1])
	}
}

// Polygon draws a shape whose sides do not cross, given its corners as x, y, x, y...
// Filled ones have hard edges, so that the faces of a mesh meet with no seam.
func (c *Canvas) Polygon(mode Mode, points ...float64) {
	c.path = c.path[:0]
	c.addPoints(points...)
	c.closePath()
	if mode == Fill && c.fillPolygon() || mode == Outline && c.stroke(true) {
		c.note("polygon", "", points[0], points[1])
	}
}

// finish draws the path as a closed shape with no hollows.
func (c *Canvas) finish(mode Mode, soft bool) bool {
	c.closePath()
	if mode == Outline {
		return c.stroke(true)
	}
	return c.fillFan(soft)
}

// Reaches says whether anything within radius of a point can be in view.
func (c *Canvas) Reaches(x, y, radius float64) bool {
	m := &c.matrix
	x, y = m.Apply(x, y)
	reachX, reachY := radius*(math.Abs(m.A)+math.Abs(m.C))+1, radius*(math.Abs(m.B)+math.Abs(m.D))+1
	return c.scissor.meets(box{x - reachX, y - reachY, x + reachX, y + reachY})
}
