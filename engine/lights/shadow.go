package lights

import (
	"math"
	"slices"

	"github.com/umg/umg/engine/simmath"
)

// A light's surroundings are cut into four quarters, each seen as a camera would:
// a direction is u = y/x, from -1 to 1, and how near a face is, 1/x, is then linear
// in u. So finding the nearest face in every direction needs no angles, and is exact.

const (
	// wallDepth is how far light reaches into a solid, so that its faces are seen.
	wallDepth = 24
	// sliver is a width in u that is only rounding, as between solids that touch.
	sliver      = 1e-9
	circleSides = 16
)

// point is measured from the light.
type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }
func (p point) dot(q point) float64   { return p.x*q.x + p.y*q.y }
func (p point) cross(q point) float64 { return p.x*q.y - p.y*q.x }

// intoNext gives the coordinates that the next quarter has for a point, and intoLast undoes that.
func (p point) intoNext() point { return point{p.y, -p.x} }
func (p point) intoLast() point { return point{-p.y, p.x} }

// face is a side of a solid that is turned toward the light.
type face struct {
	inward point
	// distance is from the light to the face's line, and depth how far light gets in. The rim has none.
	distance, depth float64
}

// span is the directions, up to the next span's, in which one face is nearest.
type span struct {
	from float64
	// The face's nearness is ahead + slope*u.
	ahead, slope float64
	face         int
}

func (s *span) nearness(u float64) float64 { return s.ahead + s.slope*u }

// edge is a part of a face that the light reaches.
type edge struct {
	from, to point
	face
}

// sight is what one light can see.
type sight struct {
	faces    []face // the first is the rim
	quarters [4][]span
	cut      []span
	edges    []edge
}

// begin starts with nothing but the square round the light.
func (s *sight) begin(radius float64) {
	s.faces = append(s.faces[:0], face{})
	for q := range s.quarters {
		s.quarters[q] = append(s.quarters[q][:0], span{from: -1, ahead: 1 / radius})
	}
}

// addBox adds the faces that are toward the light. A box that holds the light has none.
func (s *sight) addBox(centre, half point) {
	left, top, right, bottom := centre.x-half.x, centre.y-half.y, centre.x+half.x, centre.y+half.y
	depth := min(wallDepth, 2*half.x, 2*half.y)
	s.add(point{left, top}, point{left, bottom}, face{point{1, 0}, left, depth})
	s.add(point{right, top}, point{left, top}, face{point{0, 1}, top, depth})
	s.add(point{right, bottom}, point{right, top}, face{point{-1, 0}, -right, depth})
	s.add(point{left, bottom}, point{right, bottom}, face{point{0, -1}, -bottom, depth})
}

// halfSteps are the corners of a polygon that stands for a circle, with the middles of its sides between them.
var halfSteps = func() (all [2*circleSides + 1]point) {
	for i := range all {
		angle := float64(i%(2*circleSides)) * math.Pi / circleSides
		all[i] = point{simmath.Cos(angle), simmath.Sin(angle)}
	}
	return all
}()

func (s *sight) addCircle(centre point, radius float64) {
	for i := 0; i < 2*circleSides; i += 2 {
		from, to := centre.plus(halfSteps[i+2].times(radius)), centre.plus(halfSteps[i].times(radius))
		inward := halfSteps[i+1].times(-1)
		s.add(from, to, face{inward, inward.dot(from), min(wallDepth, 0.95*radius)})
	}
}

// add takes a face whose ends go clockwise round the light, if it is toward it.
func (s *sight) add(from, to point, f face) {
	if !(f.distance > 1e-6) {
		return
	}
	s.faces = append(s.faces, f)
	plane := f.inward.times(1 / f.distance)
	for q := range s.quarters {
		if low, high := directions(from, to); low < high {
			s.quarters[q] = s.insert(s.quarters[q], span{low, plane.x, plane.y, len(s.faces) - 1}, high)
		}
		from, to = from.intoNext(), to.intoNext()
		plane = plane.intoNext()
	}
}

// directions returns the part of the first quarter that a face covers.
func directions(from, to point) (low, high float64) {
	switch {
	case math.Abs(from.y) <= from.x:
		low = from.y / from.x
	case from.y < -from.x && to.y > -to.x:
		low = -1
	default:
		return 0, 0
	}
	switch {
	case math.Abs(to.y) <= to.x:
		high = to.y / to.x
	case from.y < from.x && to.y > to.x:
		high = 1
	default:
		return 0, 0
	}
	return low, high
}

// insert gives a new face the directions, from its own up to high, in which it is the nearest.
func (s *sight) insert(spans []span, next span, high float64) []span {
	first, _ := slices.BinarySearchFunc(spans, next.from, func(s span, u float64) int {
		if s.from <= u {
			return -1
		}
		return 1
	})
	first--
	s.cut = s.cut[:0]
	end := first
	for ; end < len(spans) && spans[end].from < high; end++ {
		old, oldEnd := spans[end], endOf(spans, end)
		from, to := nearerPart(&next, &old, max(old.from, next.from), min(oldEnd, high))
		if from >= to {
			from, to = oldEnd, oldEnd
		}
		s.keep(old, old.from, from)
		s.keep(next, from, to)
		s.keep(old, to, oldEnd)
	}
	return slices.Replace(spans, first, end, s.cut...)
}

func endOf(spans []span, i int) float64 {
	if i+1 < len(spans) {
		return spans[i+1].from
	}
	return 1
}

// nearerPart narrows some directions to those in which a is nearer than b.
func nearerPart(a, b *span, from, to float64) (float64, float64) {
	atFrom, atTo := a.nearness(from)-b.nearness(from), a.nearness(to)-b.nearness(to)
	switch {
	case atFrom <= 0 && atTo <= 0:
		return from, from
	case atFrom >= 0 && atTo >= 0:
		return from, to
	}
	crossing := from + (to-from)*atFrom/(atFrom-atTo)
	if atFrom > 0 {
		return from, crossing
	}
	return crossing, to
}

func (s *sight) keep(part span, from, to float64) {
	if last := len(s.cut) - 1; from < to && (last < 0 || s.cut[last].face != part.face) {
		part.from = from
		s.cut = append(s.cut, part)
	}
}

// outline returns the edges, clockwise. Each begins on the ray that the one before ends on.
func (s *sight) outline() []edge {
	s.edges = s.edges[:0]
	for q, spans := range s.quarters {
		for i := range spans {
			sp, end := &spans[i], endOf(spans, i)
			if end-sp.from < sliver {
				continue
			}
			e := edge{point{1, sp.from}.times(1 / sp.nearness(sp.from)), point{1, end}.times(1 / sp.nearness(end)), s.faces[sp.face]}
			for range q {
				e.from, e.to = e.from.intoLast(), e.to.intoLast()
			}
			s.edges = append(s.edges, e)
		}
	}
	return s.edges
}
