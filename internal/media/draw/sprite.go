package draw

import (
	"image"
	"math"

	"github.com/umg/umg/internal/content/asset"
)

// Sprite is an image, or part of one, that is ready to draw in this frame.
type Sprite struct {
	region
	name                  string
	halfWidth, halfHeight float64
	source                imagePart
	// small is the reduced copy that it was last drawn from, if halved is not zero.
	small  region
	halved halvings
}

// Sprite readies an image for [Canvas.Stamp].
func (c *Canvas) Sprite(img *asset.Image) Sprite {
	width, height := img.Size()
	return Sprite{
		region: c.regionOf(img.Pixels), name: img.Name, halfWidth: float64(width) / 2, halfHeight: float64(height) / 2,
		source: imagePart{img.Pixels, cornersOf(img.Pixels.Rect)},
	}
}

// Part returns the pixels of a sprite that lie within a rectangle.
func (s Sprite) Part(part image.Rectangle) Sprite {
	whole := s.source.rect()
	part = part.Add(whole.Min).Intersect(whole)
	return Sprite{
		region: regionOf(s.page, part.Add(image.Pt(int(s.u0), int(s.v0)).Sub(whole.Min))),
		name:   s.name, halfWidth: float64(part.Dx()) / 2, halfHeight: float64(part.Dy()) / 2,
		source: imagePart{s.source.image, cornersOf(part)},
	}
}

// Stamp draws a sprite with its centre at x, y, scaled and then turned clockwise.
func (c *Canvas) Stamp(s *Sprite, x, y, rot, scaleX, scaleY float64) {
	m := &c.matrix
	sin, cos := roughSincos(rot)
	w, h := s.halfWidth*scaleX, s.halfHeight*scaleY
	centre := point{m.A*x + m.C*y + m.X, m.B*x + m.D*y + m.Y}
	right := point{(m.A*cos + m.C*sin) * w, (m.B*cos + m.D*sin) * w}
	down := point{(m.C*cos - m.A*sin) * h, (m.D*cos - m.B*sin) * h}
	r := &s.region
	if isShrunk(s.halfWidth, right) || isShrunk(s.halfHeight, down) {
		r = c.shrink(s, centre, right, down)
	}
	if c.quad(r, centre, right, down) && c.record.on {
		c.note("image", s.name, x, y)
	}
}

// shrink returns the copy of a sprite that suits its size in the view.
func (c *Canvas) shrink(s *Sprite, centre, right, down point) *region {
	by := halvingsFor(2*s.halfWidth, 2*s.halfHeight, right.times(2), down.times(2))
	reach := math.Abs(right.x) + math.Abs(right.y) + math.Abs(down.x) + math.Abs(down.y)
	if by == (halvings{}) || !c.scissor.meets(box{centre.x - reach, centre.y - reach, centre.x + reach, centre.y + reach}) {
		return &s.region
	}
	if by != s.halved {
		s.small = c.reduced(s.source, by, s.region)
		s.halved = by
	}
	return &s.small
}

// quad draws the parallelogram that reaches right and down from its centre, all
// in pixels, and says whether any of it is in view.
func (c *Canvas) quad(r *region, centre, right, down point) bool {
	reachX, reachY := math.Abs(right.x)+math.Abs(down.x), math.Abs(right.y)+math.Abs(down.y)
	if !(c.scissor.meets(box{centre.x - reachX, centre.y - reachY, centre.x + reachX, centre.y + reachY}) && reachX+reachY < farthest) {
		return false
	}
	vertices, indices, first := c.reserve(r.page, 4, 6, 4*math.Abs(right.cross(down)))
	if vertices == nil {
		return false
	}
	color := c.vertexColor()
	v := (*[4]Vertex)(vertices)
	falling, rising := right.plus(down), right.minus(down)
	v[0].setWithin(r, centre.minus(falling), r.u0, r.v0, color)
	v[1].setWithin(r, centre.plus(rising), r.u1, r.v0, color)
	v[2].setWithin(r, centre.minus(rising), r.u0, r.v1, color)
	v[3].setWithin(r, centre.plus(falling), r.u1, r.v1, color)
	joinQuad(indices, first)
	return true
}

// joinQuad makes two triangles of four vertices.
func joinQuad(indices []uint32, first uint32) {
	*(*[6]uint32)(indices) = [6]uint32{first, first + 1, first + 2, first + 1, first + 3, first + 2}
}

func (v *Vertex) set(at point, u, w float32, color Color) {
	v.X, v.Y = float32(at.x), float32(at.y)
	v.U, v.V = u, w
	v.Color = color
	v.Within = [4]float32{}
}

func (v *Vertex) setWithin(r *region, at point, u, w float32, color Color) {
	v.X, v.Y = float32(at.x), float32(at.y)
	v.U, v.V = u, w
	v.Color = color
	v.Within[0], v.Within[1] = r.u0, r.v0
	v.Within[2], v.Within[3] = r.u1, r.v1
}

// Dot is a white disc that [Canvas.Stamp] draws far more cheaply than a circle.
var Dot = func() *asset.Image {
	const side = 16
	pixels := image.NewRGBA(image.Rect(0, 0, side, side))
	for at := range side * side {
		distance := math.Hypot(float64(at%side)+0.5-side/2, float64(at/side)+0.5-side/2)
		shade := byte(255 * unit(float32(side/2-distance)/2))
		copy(pixels.Pix[4*at:], []byte{shade, shade, shade, shade})
	}
	return &asset.Image{Name: "dot", Pixels: pixels}
}()
