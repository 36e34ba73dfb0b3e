package combat

import (
	"math"

	"github.com/umg/umg/engine/combat/internal/spatial"
)

// hairline is how close two faces must be to count as joined.
const hairline = 4 * skin

// surface is the solids as one moving shape meets them. Boxes that abut or overlap
// have faces inside the wall that they make, and its methods see that nothing is
// stopped or turned by those, and that nothing slips between them. They search the
// index only for a contact at a corner, along a face or from inside.
type surface struct {
	c      *combat
	shape  spatial.Shape
	layers layerSets
	// Either the shape is a mover's, or a filter says what it can meet.
	mover  *body
	filter filter
	// near, if it is not nil, has the still solids that a mover can reach.
	near *neighbourhood
	// ago is the share of the tick by which the solids' own moves are wound back.
	ago float64
}

// surfaceFor returns the solids as a shot meets them after a fraction of its step.
func (c *combat) surfaceFor(s *shot, t float64) surface {
	return surface{c: c, shape: s.shape, layers: s.layers, filter: s.filter, ago: 1 - t}
}

// centre returns where a solid is.
func (s *surface) centre(b *body) (x, y float64) {
	return b.x - float64(b.dx*s.ago), b.y - float64(b.dy*s.ago)
}

// each visits the solids that a shape may meet in a move.
func (s *surface) each(shape spatial.Shape, x, y, dx, dy float64, visit func(b *body)) {
	shape.Radius += hairline
	probe := spatial.Sweep(shape, x, y, dx, dy)
	ifSolid := func(b *body, _ int) {
		if s.stops(b) {
			visit(b)
		}
	}
	s.c.index.search(trails, &probe, &s.layers, ifSolid)
	if newcomers := &s.c.index.newcomers; s.filter.newcomers {
		s.c.searchAfter(s.c.index.end(), newcomers, trails, &probe, &s.filter, ifSolid)
	}
}

func (s *surface) stops(b *body) bool {
	if s.mover != nil {
		return b.solid && b != s.mover && !s.c.carries(s.mover, b)
	}
	return b.solid && s.c.admits(&s.filter, b)
}

// covered says whether the shape, at a point, would touch any solid.
func (s *surface) covered(x, y float64) (covered bool) {
	s.each(s.shape, x, y, 0, 0, func(b *body) {
		centreX, centreY := s.centre(b)
		covered = covered || b.shape.Plus(s.shape).Holds(x-centreX, y-centreY)
	})
	return covered
}

func atCorner(outline spatial.Shape, x, y float64) bool {
	return outline.Radius < skin && math.Abs(x) >= outline.HalfW-hairline && math.Abs(y) >= outline.HalfH-hairline
}

// atStart allows for a start in a seam that rounding has opened, where t is not quite 0.
func atStart(dx, dy, t float64) bool {
	return t*(math.Abs(dx)+math.Abs(dy)) < skin/1e3
}

// outerNormal corrects the normal of a contact from outside, with the shape at x, y.
// At a corner it takes the face that no neighbour covers. It is false if the move
// does not go into that face, and so only passes a seam.
func (s *surface) outerNormal(b *body, x, y, dx, dy, nx, ny float64) (outX, outY float64, blocks bool) {
	outline := b.shape.Plus(s.shape)
	centreX, centreY := s.centre(b)
	x, y = x-centreX, y-centreY
	if !atCorner(outline, x, y) {
		return nx, ny, true
	}
	signX, signY := math.Copysign(1, x), math.Copysign(1, y)
	cornerX, cornerY := centreX+float64(signX*outline.HalfW), centreY+float64(signY*outline.HalfH)
	stepX, stepY := math.Copysign(hairline, x), math.Copysign(hairline, y)
	beside, above := s.covered(cornerX+stepX, cornerY-stepY), s.covered(cornerX-stepX, cornerY+stepY)
	switch {
	case beside && !above:
		return 0, signY, signY*dy < 0
	case above && !beside:
		return signX, 0, signX*dx < 0
	}
	return nx, ny, true
}

// normal is the surface's where a move from x, y meets b, after the fraction t.
func (s *surface) normal(b *body, x, y, dx, dy, t, nx, ny float64) (outX, outY float64) {
	if atStart(dx, dy, t) {
		if ways := s.waysOut(x, y, dx, dy); ways.count > 0 {
			return ways.planes[0].nx, ways.planes[0].ny
		}
	}
	if t == 0 {
		return nx, ny
	}
	if outX, outY, blocks := s.outerNormal(b, x+float64(dx*t), y+float64(dy*t), dx, dy, nx, ny); blocks {
		return outX, outY
	}
	return nx, ny
}

// thin says whether a move could slip along a seam.
func thin(shape spatial.Shape, dx, dy float64) bool {
	return shape.Radius < hairline && (shape.HalfW < hairline && math.Abs(dx) < hairline || shape.HalfH < hairline && math.Abs(dy) < hairline)
}

// pinch returns when a thin move comes to run along one of b's faces, if it already
// has a box on its other side, and so is in a seam.
func (s *surface) pinch(b *body, x, y, dx, dy float64) (t float64, pinched bool) {
	own, grazes := s.graze(b, x, y, dx, dy)
	if !grazes || !s.stops(b) {
		return 0, false
	}
	s.each(s.shape, x, y, dx, dy, func(neighbour *body) {
		other, grazes := s.graze(neighbour, x, y, dx, dy)
		pinched = pinched || grazes && other.side != own.side && other.from <= own.from && own.from <= other.to
	})
	return own.from, pinched && own.from <= 1
}

// grazing is the part of a move that runs along a face, and which side the box is on.
type grazing struct {
	from, to float64
	side     bool
}

func (s *surface) graze(b *body, x, y, dx, dy float64) (g grazing, grazes bool) {
	centreX, centreY := s.centre(b)
	across, along := x-centreX, y-centreY
	halfAcross, halfAlong, move := b.shape.HalfW, b.shape.HalfH+s.shape.HalfH, dy
	if math.Abs(dx) > math.Abs(dy) {
		across, along = along, across
		halfAcross, halfAlong, move = b.shape.HalfH, b.shape.HalfW+s.shape.HalfW, dx
	}
	if b.shape.Radius > 0 || math.Abs(math.Abs(across)-halfAcross) > hairline {
		return g, false
	}
	g.from, g.to = spatial.Crossing(along, move, halfAlong)
	g.from = max(g.from, 0)
	g.side = across > 0
	return g, g.from <= g.to && g.to*math.Abs(move) > hairline
}

// against returns the normal that faces a move along an axis.
func against(dx, dy float64) (nx, ny float64) {
	if math.Abs(dx) > math.Abs(dy) {
		return math.Copysign(1, -dx), 0
	}
	return 0, math.Copysign(1, -dy)
}
