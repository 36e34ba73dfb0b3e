// Package spatial finds what is near what, in a plane that has no edges.
//
//   - To search among boxes: [Tree], with a [Probe].
//   - To move many points and learn which came near any box: [Mask].
//   - To settle whether and when two things touch: [Shape].
//
// Trees and masks only rule things out. They err on the side of "maybe", so an
// answer settled with shapes does not depend on how they were built.
//
// Read shape.go first. Each file of assembly has a portable twin that gives the
// same bits, which is one reason why no product here may be fused with a sum.
package spatial

import "math"

// Box is a rectangle that is aligned with the axes.
type Box struct{ MinX, MinY, MaxX, MaxY float64 }

// Item is a box that searches see if they ask for one of its layers.
type Item struct {
	Box
	Layers uint64
}

// Point returns the box that holds one point.
func Point(x, y float64) Box { return Box{x, y, x, y} }

// Trail returns a box that holds a shape, with room for rounding, all along a
// move of dx, dy that ended at x, y.
func Trail(s Shape, x, y, dx, dy float64) Box {
	halfX, halfY := float64(dx/2), float64(dy/2)
	halfW, halfH := s.HalfW+s.Radius+math.Abs(halfX), s.HalfH+s.Radius+math.Abs(halfY)
	x, y = x-halfX, y-halfY
	extra := slack(math.Abs(x) + math.Abs(y) + halfW + halfH)
	halfW, halfH = halfW+extra, halfH+extra
	return Box{x - halfW, y - halfH, x + halfW, y + halfH}
}

// slack is far more than the rounding error in numbers of this size.
func slack(size float64) float64 { return float64(size*1e-13) + 1e-9 }

// present says whether any search could find the item.
func (i *Item) present() bool { return i.Layers != 0 && i.valid() }

func (b Box) halfPerimeter() float64 { return b.MaxX - b.MinX + b.MaxY - b.MinY }

// joined returns the least box that holds both.
func (b Box) joined(other *Box) Box {
	return Box{min(b.MinX, other.MinX), min(b.MinY, other.MinY), max(b.MaxX, other.MaxX), max(b.MaxY, other.MaxY)}
}

// valid is false for a box with NaN in it, which overflow can make.
func (b *Box) valid() bool { return b.MinX <= b.MaxX && b.MinY <= b.MaxY }

// Square returns the squared length of a vector, to the same bits as [Nearby] measures.
func Square(dx, dy float64) float64 { return float64(dx*dx) + float64(dy*dy) }

// Dot returns the dot product of two vectors.
func Dot(ax, ay, bx, by float64) float64 { return float64(ax*bx) + float64(ay*by) }
