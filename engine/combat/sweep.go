package combat

import (
	"slices"

	"github.com/umg/umg/engine/combat/internal/spatial"
	"github.com/umg/umg/engine/ecs"
)

// step is a projectile's flight in one tick.
type step struct {
	// x, y and left are its position and range at the start.
	x, y, left     float64
	dx, dy, length float64
}

// start makes s a tick's flight, cut short at the end of the range.
func (s *step) start(x, y, vx, vy, dt, left float64) {
	s.x, s.y = x, y
	s.left = left
	s.dx, s.dy, s.length = spatial.Step(vx, vy, dt)
	if s.length > left {
		share := left / s.length
		s.dx, s.dy = float64(s.dx*share), float64(s.dy*share)
		s.length = left
	}
}

// at returns the position and the range left after a fraction of the step.
func (s *step) at(t float64) (x, y, left float64) {
	left = s.left - float64(s.length*t)
	if !(left > spatial.Spent) {
		left = 0
	}
	return s.x + float64(s.dx*t), s.y + float64(s.dy*t), left
}

// shot is a projectile as its sweep sees it.
type shot struct {
	step
	entity           ecs.Entity
	shape            spatial.Shape
	hasVictims, kept bool
	filter           filter
	layers           layerSets
	// turn is its mark in flight.met, or 0 if it has met nothing yet.
	turn uint64
}

// contact is a body that a shot reaches after the fraction t of its step.
type contact struct {
	t    float64
	body int
}

// takeSide sets whom a shot passes over, reusing its layers if the team is the same.
func (c *combat) takeSide(s *shot, spared Side) {
	known := s.filter.solids && identical(s.filter.spared.Team, spared.Team)
	s.filter.spared = spared
	s.filter.solids, s.filter.damageables = true, true
	if !known {
		s.layers = c.layers(&s.filter)
	}
}

// relative returns the shot's start and move as seen from a body, which moves too.
// The body is then at rest, and the shot a point that enters their summed outline,
// so nothing tunnels however fast either goes.
func (s *shot) relative(b *body) (outline spatial.Shape, x, y, dx, dy float64) {
	return s.shape.Plus(b.shape), s.x - (b.x - b.dx), s.y - (b.y - b.dy), s.dx - b.dx, s.dy - b.dy
}

// reach returns the fraction of its step at which a shot touches a body.
func (s *shot) reach(b *body) (t float64, reached bool) {
	outline, x, y, dx, dy := s.relative(b)
	t, reached = outline.Enter(x, y, dx, dy)
	if reached && t == 0 && s.kept && b.solid {
		// After a bounce it is still touching the wall, or a moving wall has run over it.
		return 0, deepens(outline, x, y, dx, dy)
	}
	return t, reached
}

// reachWall is reach for a solid that may have neighbours, and a shot that a seam could mislead.
func (c *combat) reachWall(s *shot, b *body) (t float64, reached bool) {
	outline, x, y, dx, dy := s.relative(b)
	t, reached = outline.Enter(x, y, dx, dy)
	if !reached && thin(s.shape, dx, dy) {
		walls := c.surfaceFor(s, 0)
		t, reached = walls.pinch(b, s.x, s.y, dx, dy)
	}
	return t, reached && (!s.kept || c.rebound(s, b, t))
}

// sweep fills the capacity of nearest with a shot's first contacts from a
// fraction of its step on, in order. The earlier body wins a tie.
func (c *combat) sweep(s *shot, from float64, nearest []contact) []contact {
	probe := spatial.Sweep(s.shape, s.x, s.y, s.dx, s.dy)
	count := 0
	wary := s.kept || thin(s.shape, s.dx, s.dy)
	nearest = nearest[:cap(nearest)]
	c.index.search(trails, &probe, &s.layers, func(b *body, number int) {
		t, reached := s.reach(b)
		if wary && b.solid {
			t, reached = c.reachWall(s, b)
		}
		if !reached || t < from || !probe.Admits(t, number) {
			return
		}
		if c.hasMet(s, b, number) || !c.canHit(s, b) {
			return
		}
		count = min(count+1, len(nearest))
		i := count - 1
		for ; i > 0 && (nearest[i-1].t > t || nearest[i-1].t == t && nearest[i-1].body > number); i-- {
			nearest[i] = nearest[i-1]
		}
		nearest[i] = contact{t, number}
		if count == len(nearest) { // whatever comes after the last cannot get in
			probe.Tighten(nearest[count-1].t, nearest[count-1].body)
		}
	})
	return nearest[:count]
}

// hasMet says whether a shot has dealt with a body in this step. All the boxes of
// one owner's terrain count as one.
func (c *combat) hasMet(s *shot, b *body, number int) bool {
	switch {
	case s.turn == 0:
		return false
	case b.isTerrain():
		return slices.Contains(c.flight.metTerrain, b.entity)
	}
	return c.flight.met[number] == s.turn
}

func (c *combat) noteMet(s *shot, b *body, number int) {
	if b.isTerrain() {
		c.flight.metTerrain = append(c.flight.metTerrain, b.entity)
	} else {
		c.flight.met[number] = s.turn
	}
}

// canHit allows for sides, deletions, and the victims that a shot has already pierced.
func (c *combat) canHit(s *shot, b *body) bool {
	return b.entity != s.entity && c.admits(&s.filter, b) && (b.solid || !s.hasVictims || !c.isVictim(s.entity, b.entity))
}
