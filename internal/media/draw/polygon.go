package draw

import (
	"math"
	"slices"
)

// fillPolygon fills the path by ear clipping, which uses the path up.
func (c *Canvas) fillPolygon() bool {
	if len(c.path) < 3 || !c.pathInView(0) {
		return false
	}
	clockwise := math.Copysign(1, c.pathArea())
	for at, misses := 0, 0; len(c.path) >= 3 && !c.full; at %= len(c.path) {
		count := len(c.path)
		corner := [3]point{c.path[(at+count-1)%count], c.path[at], c.path[(at+1)%count]}
		// The search is quadratic at best, so it is charged for.
		c.charge(float64(4 * count))
		// With sides that cross there may be no good corner; then any will do.
		if count > 3 && misses < count && !c.isEar(corner, clockwise) {
			at++
			misses++
			continue
		}
		c.triangle(corner)
		c.path = slices.Delete(c.path, at, at+1)
		misses = 0
	}
	return !c.full
}

// isEar says whether a corner points outward and holds no other point of the path.
func (c *Canvas) isEar(t [3]point, clockwise float64) bool {
	return t[0].turn(t[1], t[2])*clockwise >= 0 && !slices.ContainsFunc(c.path, func(p point) bool {
		return !slices.Contains(t[:], p) &&
			t[0].turn(t[1], p)*clockwise >= 0 && t[1].turn(t[2], p)*clockwise >= 0 && t[2].turn(t[0], p)*clockwise >= 0
	})
}

func (c *Canvas) triangle(t [3]point) {
	vertices, indices, first := c.reserve(c.whitePage(), 3, 3, math.Abs(t[0].turn(t[1], t[2]))/2)
	for i := range vertices {
		vertices[i].set(t[i], whiteCentre, whiteCentre, c.vertexColor())
		indices[i] = first + uint32(i)
	}
}

// Corner is a point of a shape that has a colour of its own.
type Corner struct {
	X, Y  float64
	Color Color
}

// Shaded fills a convex polygon with hard edges, blending between the colours of
// its corners, which the pen tints.
func (c *Canvas) Shaded(corners ...Corner) {
	c.path = c.path[:0]
	for _, corner := range corners {
		x, y := c.matrix.Apply(corner.X, corner.Y)
		c.path = append(c.path, point{x, y})
	}
	if !c.fillFan(false) {
		return
	}
	tint := c.color
	vertices := c.vertices[len(c.vertices)-len(corners):]
	for i, corner := range corners {
		c.SetColor(tint.Times(corner.Color))
		vertices[i].Color = c.vertexColor()
	}
	c.note("polygon", "", corners[0].X, corners[0].Y)
	c.color = tint
}
