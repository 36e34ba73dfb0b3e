package combat

import (
	"math"

	"github.com/umg/umg/engine/combat/internal/spatial"
)

// maxCrossings is how many boxes are crossed in looking for the outside of a wall.
const maxCrossings = 64

// plane is a face of a wall that a shape is inside. The shape is out when its
// centre, measured along the normal, is beyond offset.
type plane struct{ nx, ny, offset float64 }

// exits are the nearest ways out of the solids that a shape starts inside: one for
// a wall, and more in a corner.
type exits struct {
	planes [4]plane
	count  int
}

func (p *plane) depth(x, y float64) float64 { return p.offset - spatial.Dot(x, y, p.nx, p.ny) }

// inward says whether a move goes against a normal.
func inward(nx, ny, dx, dy float64) bool {
	return spatial.Dot(dx, dy, nx, ny) < -1e-12*(math.Abs(dx)+math.Abs(dy))
}

// behind says whether a shape that is out by one of the exits is clear of b too.
func (s *surface) behind(e *exits, b *body) bool {
	for _, p := range e.planes[:e.count] {
		if s.reach(b, p.nx, p.ny) <= p.offset+hairline {
			return true
		}
	}
	return false
}

// reach returns how far along a unit vector the shape's centre can be and touch b.
func (s *surface) reach(b *body, nx, ny float64) float64 {
	outline := b.shape.Plus(s.shape)
	x, y := s.centre(b)
	return spatial.Dot(x, y, nx, ny) + spatial.Dot(outline.HalfW, outline.HalfH, math.Abs(nx), math.Abs(ny)) + outline.Radius
}

// waysOut takes the nearest solid that the shape is in, finds the way out of the
// wall that it is part of, and goes on with those that this does not clear.
func (s *surface) waysOut(x, y, dx, dy float64) (e exits) {
	for e.count < len(e.planes) {
		var nearest *body
		least := math.Inf(1)
		s.each(s.shape, x, y, 0, 0, func(b *body) {
			centreX, centreY := s.centre(b)
			if !s.inside(b, x-centreX, y-centreY) || s.behind(&e, b) {
				return
			}
			gap := b.shape.Distance(x-centreX, y-centreY)
			if gap < least || gap == least && precedes(b, nearest) {
				nearest, least = b, gap
			}
		})
		if nearest == nil {
			break
		}
		e.planes[e.count] = s.wayOut(nearest, x, y, dx, dy)
		e.count++
	}
	return e
}

// inside allows a mover its skin, unless it is so small that it could hide in a seam.
func (s *surface) inside(b *body, x, y float64) bool {
	outline := b.shape.Plus(s.shape)
	if s.mover == nil || thin(s.shape, 0, 0) {
		return outline.Distance(x, y) <= skin
	}
	return outline.Distance(x, y) <= -skin/2
}

// precedes orders solids by where they are, as the order of a search is chance.
func precedes(a, b *body) bool {
	switch {
	case b == nil:
		return true
	case a.x != b.x:
		return a.x < b.x
	case a.y != b.y:
		return a.y < b.y
	case a.shape.HalfW != b.shape.HalfW:
		return a.shape.HalfW < b.shape.HalfW
	}
	return a.shape.HalfH < b.shape.HalfH
}

// wayOut returns the nearest outer face of the wall that b is part of. From the point
// of b that is nearest to the shape, it crosses box after box along each axis, always
// in the direction that is shortest so far, until one comes out.
func (s *surface) wayOut(b *body, x, y, dx, dy float64) plane {
	centreX, centreY := s.centre(b)
	nx, ny := b.shape.Plus(s.shape).Normal(x-centreX, y-centreY, dx, dy, 0)
	if b.shape.Radius > 0 || nx != 0 && ny != 0 {
		return plane{nx, ny, s.reach(b, nx, ny)}
	}
	fromX := min(max(x, centreX-b.shape.HalfW), centreX+b.shape.HalfW)
	fromY := min(max(y, centreY-b.shape.HalfH), centreY+b.shape.HalfH)
	ways := [...]plane{{nx: nx, ny: ny}, {nx: 0 - nx, ny: 0 - ny}, {nx: ny, ny: nx}, {nx: 0 - ny, ny: 0 - nx}}
	for i := range ways {
		ways[i].offset = s.reach(b, ways[i].nx, ways[i].ny)
	}
	for crossings := 0; ; crossings++ {
		best := &ways[0]
		for i := range ways {
			if ways[i].depth(x, y) < best.depth(x, y)-skin {
				best = &ways[i]
			}
		}
		if crossings == maxCrossings || !s.cross(best, fromX, fromY) {
			return *best
		}
	}
}

// cross moves a plane out past the boxes that cover it on a line through x, y, and
// says whether there were any.
func (s *surface) cross(p *plane, x, y float64) (crossed bool) {
	own := spatial.Dot(s.shape.HalfW, s.shape.HalfH, math.Abs(p.nx), math.Abs(p.ny)) + s.shape.Radius
	ahead := p.offset - own + 2*hairline - spatial.Dot(x, y, p.nx, p.ny)
	x, y = x+float64(p.nx*ahead), y+float64(p.ny*ahead)
	s.each(spatial.Shape{}, x, y, 0, 0, func(b *body) {
		centreX, centreY := s.centre(b)
		if b.shape.Radius == 0 && b.shape.Distance(x-centreX, y-centreY) <= skin {
			p.offset = max(p.offset, s.reach(b, p.nx, p.ny))
			crossed = true
		}
	})
	return crossed
}

// continues says whether b, which a shape inside a wall comes to at x, y, is more of that wall.
func (s *surface) continues(e *exits, b *body, x, y, nx, ny float64) bool {
	return s.behind(e, b) && s.covered(x+float64(nx*hairline), y+float64(ny*hairline))
}

// rebound says whether a shot that has been kept, and may still be touching or inside
// a wall, runs into b, which it enters after the fraction t of its step.
func (c *combat) rebound(s *shot, b *body, t float64) bool {
	walls := c.surfaceFor(s, 0)
	outline, x, y, dx, dy := s.relative(b)
	ways := walls.waysOut(s.x, s.y, dx, dy)
	for _, p := range ways.planes[:ways.count] {
		if t == 0 && inward(p.nx, p.ny, dx, dy) && walls.reach(b, p.nx, p.ny) <= p.offset+hairline {
			return true
		}
	}
	if t == 0 {
		return false
	}
	nx, ny := outline.Normal(x, y, dx, dy, t)
	atX, atY, _ := s.at(t)
	return !walls.continues(&ways, b, atX, atY, nx, ny)
}
