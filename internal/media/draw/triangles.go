package draw

import (
	"image"
	"math"

	"github.com/umg/umg/engine/native"
)

// Triangles is [native.Canvas.Triangles].
func (c *Canvas) Triangles(img *image.RGBA, vertices []native.Vertex, indices []uint32) {
	c.path = c.path[:0]
	for i := range vertices {
		x, y := c.matrix.Apply(vertices[i].X, vertices[i].Y)
		c.path = append(c.path, point{x, y})
	}
	indices = indices[:len(indices)/3*3]
	if len(indices) == 0 || len(vertices) == 0 || !c.pathInView(0) {
		return
	}
	area, most := 0.0, c.width*c.height
	for i := 0; i < len(indices); i += 3 {
		// Even a sliver takes time, and indices are bounded by nothing else.
		area += min(math.Abs(c.path[indices[i]].turn(c.path[indices[i+1]], c.path[indices[i+2]]))/2, most) + 64
	}
	c.charge(area)
	r := c.white()
	if img != nil {
		r = c.regionOf(img)
	}
	placed, joined, first := c.reserve(r.page, len(vertices), len(indices), 0)
	if placed == nil {
		return
	}
	tint := c.vertexColor()
	for i := range vertices {
		v := &vertices[i]
		placed[i].setWithin(&r, c.path[i], r.u0+v.U*(r.u1-r.u0), r.v0+v.V*(r.v1-r.v0), tint.Times(Color(v.Color).premultiplied()))
	}
	for i, index := range indices {
		joined[i] = first + index
	}
	c.note("mesh", "", vertices[0].X, vertices[0].Y)
}
