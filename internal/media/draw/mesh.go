package draw

import (
	"image"
	"iter"
	"math"

	"github.com/umg/umg/engine/native"
)

// speckSide is the size in the view below which a mesh's quads give way to its
// thumbnail. It keeps a layer of tiles to an eighth of a frame's vertices.
const speckSide = 4

// Mesh is quads that are kept between frames, in coordinates of their own. It
// becomes triangles of the frame as any shape does, so whatever a pen or a batch
// can do applies to it, in both painters.
type Mesh struct {
	source iter.Seq[native.Quad]

	measured bool
	bounds   box
	count    int
	meanSide float64 // of a quad

	// At most one of these is kept: that which was last drawn.
	quads     []meshQuad
	thumbnail *thumbnail

	place thumbnailPlace
}

// meshQuad is a quad in less room. Equal corners round alike, so no crack opens.
type meshQuad struct {
	imagePart
	corners [4][2]float32
	// low and high are the corners of the box round it.
	low, high [2]float32
}

// NewMesh is [native.Host.NewMesh].
func NewMesh(quads iter.Seq[native.Quad]) *Mesh { return &Mesh{source: quads} }

// Changed implements [native.Mesh].
func (m *Mesh) Changed() {
	m.measured = false
	m.quads = m.quads[:0]
	m.thumbnail = nil
}

// read fills in the quads, and measures them.
func (m *Mesh) read() {
	m.bounds = emptyBox
	area := 0.0
	for q := range m.source {
		kept, ok := compact(q)
		if !ok {
			continue
		}
		m.quads = append(m.quads, kept)
		m.bounds = m.bounds.union(kept.box())
		area += areaOf(kept.points())
	}
	m.count = len(m.quads)
	m.meanSide = math.Sqrt(area / float64(m.count))
	m.measured = true
}

// compact says too whether the quad has anything to show.
func compact(q native.Quad) (kept meshQuad, ok bool) {
	if q.Image == nil {
		return kept, false
	}
	part := q.Part.Intersect(q.Image.Rect)
	kept.image = q.Image
	kept.part = cornersOf(part)
	for i, corner := range q.Corners {
		kept.corners[i] = [2]float32{float32(corner.X), float32(corner.Y)}
	}
	c := &kept.corners
	for axis := range 2 {
		kept.low[axis] = min(c[0][axis], c[1][axis], c[2][axis], c[3][axis])
		kept.high[axis] = max(c[0][axis], c[1][axis], c[2][axis], c[3][axis])
	}
	area := areaOf(kept.points())
	return kept, !part.Empty() && area > 0 && area < math.MaxFloat32
}

func (q *meshQuad) points() (corners [4]point) {
	for i, corner := range q.corners {
		corners[i] = point{float64(corner[0]), float64(corner[1])}
	}
	return corners
}

func (q *meshQuad) box() box {
	return box{float64(q.low[0]), float64(q.low[1]), float64(q.high[0]), float64(q.high[1])}
}

// within returns the quad's part of its image, given where that is.
func (q *meshQuad) within(whole region) region {
	return region{whole.page,
		whole.u0 + float32(q.part[0]), whole.v0 + float32(q.part[1]),
		whole.u0 + float32(q.part[2]), whole.v0 + float32(q.part[3])}
}

// Mesh draws a mesh.
func (c *Canvas) Mesh(m *Mesh) {
	if !m.measured {
		m.read()
	}
	if m.count == 0 || !c.sees(m.bounds) {
		return
	}
	if m.meanSide*c.matrix.magnification() < speckSide*c.density {
		c.drawThumbnail(m)
	} else {
		c.drawQuads(m)
	}
	c.note("mesh", "", m.bounds.left, m.bounds.top)
}

func (c *Canvas) drawQuads(m *Mesh) {
	if len(m.quads) == 0 {
		m.read()
		m.thumbnail = nil
	}
	var view box
	view.left, view.top, view.right, view.bottom = c.Visible()
	var img *image.RGBA
	var whole region
	for i := range m.quads {
		q := &m.quads[i]
		if !view.meets(q.box()) {
			continue
		}
		if q.image != img {
			img, whole = q.image, c.regionOf(q.image)
		}
		c.stretch(q.within(whole), q.imagePart, &q.corners)
	}
}

// Quad draws one quad.
func (c *Canvas) Quad(q native.Quad) {
	kept, ok := compact(q)
	if ok && c.sees(kept.box()) {
		c.stretch(kept.within(c.regionOf(q.Image)), kept.imagePart, &kept.corners)
		c.note("quad", "", q.Corners[0].X, q.Corners[0].Y)
	}
}

// sees says whether any of a box may be in view.
func (c *Canvas) sees(b box) bool { return c.scissor.meets(b.under(&c.matrix)) }

// stretch draws a region between corners, or a reduced copy of its source, if it has one.
func (c *Canvas) stretch(full region, source imagePart, corners *[4][2]float32) {
	pixel := func(corner [2]float32) (p point) {
		p.x, p.y = c.matrix.Apply(float64(corner[0]), float64(corner[1]))
		return p
	}
	topLeft, topRight, bottomLeft := pixel(corners[0]), pixel(corners[1]), pixel(corners[2])
	r := &full
	by := halvingsFor(float64(r.u1-r.u0), float64(r.v1-r.v0), topRight.minus(topLeft), bottomLeft.minus(topLeft))
	if by != (halvings{}) && source.image != nil {
		*r = c.reduced(source, by, full)
	}
	vertices, indices, first := c.reserve(r.page, 4, 6, math.Abs(topLeft.turn(topRight, bottomLeft)))
	if vertices == nil {
		return
	}
	color := c.vertexColor()
	v := (*[4]Vertex)(vertices)
	v[0].setWithin(r, topLeft, r.u0, r.v0, color)
	v[1].setWithin(r, topRight, r.u1, r.v0, color)
	v[2].setWithin(r, bottomLeft, r.u0, r.v1, color)
	v[3].setWithin(r, pixel(corners[3]), r.u1, r.v1, color)
	joinQuad(indices, first)
}

func areaOf(corners [4]point) float64 {
	return math.Abs(corners[0].turn(corners[1], corners[2]))
}
