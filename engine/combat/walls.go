package combat

import (
	"math"

	"github.com/umg/umg/engine/combat/internal/spatial"
	"github.com/umg/umg/engine/ecs"
)

const (
	// skin is how deep a body may sit in a solid and still be only touching it.
	// Without it, rounding would snag a body on the seams of a tiled wall.
	skin = 1e-6
	// maxSlides is how many solids one move may glance off.
	maxSlides = 3
)

// walls is the solids' part of the index, while bodies move.
type walls struct {
	layers layerSets
	// mask is for the table that is moving, whose hitboxes extend by half.
	mask spatial.Mask
	half float64
	// nearby has a neighbourhood for each body that moves, in the order that they do.
	// One that another body left is as good, if it holds the move.
	nearby []neighbourhood
	taken  int
}

func (w *walls) takeNeighbourhoods(count int) []neighbourhood {
	w.taken += count
	if len(w.nearby) < w.taken {
		w.nearby = append(w.nearby, make([]neighbourhood, w.taken-len(w.nearby))...)
	}
	return w.nearby[w.taken-count : w.taken]
}

// findWalls works out which layers hold solids, if any do.
func (c *combat) findWalls() {
	c.walls.layers = layerSets{}
	c.walls.taken = 0
	c.dropOrphanedTerrain()
	if c.groups.solids.Len() > 0 || len(c.terrain.owners) > 0 {
		c.refresh()
		c.walls.layers = c.layers(&filter{spared: noSide(), solids: true})
	}
}

func (c *combat) maskWalls(t *ecs.Table, dt float64) {
	w := &c.walls
	if t.Has(c.solid.component) { // each that moves would outdate the mask
		w.mask.Disable()
		return
	}
	shapes := c.shapeViews(t)
	w.half = shapes.furthest(t.Len())
	c.paintMask(&w.mask, t, dt, w.half, &w.layers)
}

// clear says whether a move is sure to meet no solid.
func (w *walls) clear(x, y, dx, dy float64) bool {
	return w.mask.Near(x, y, dx, dy, max(math.Abs(dx), math.Abs(dy)), w.half) == spatial.None
}

// slide returns where a body ends up if it tries to move by dx, dy. What is left
// of a move that meets a solid goes on along the solid's surface.
func (c *combat) slide(e ecs.Entity, near *neighbourhood, dx, dy float64) (x, y float64) {
	tier := &c.index.tiers[actors] // as it has a velocity
	at := tier.find(e)
	mover := &tier.bodies[at]
	x, y = mover.x, mover.y
	walls := surface{c: c, shape: mover.shape, layers: c.walls.layers, mover: mover, near: near}
	for range maxSlides {
		stop, stopped := walls.firstWall(x, y, dx, dy)
		if !stopped {
			x, y = x+dx, y+dy
			break
		}
		wall, t := stop.wall, stop.t
		nx, ny := stop.nx, stop.ny
		// Backing out of the skin the way that it came cannot push it into another solid.
		into := spatial.Dot(dx, dy, nx, ny)
		t = max(t-skin/math.Abs(into), 0)
		if t > 0 {
			x, y = x+float64(dx*t), y+float64(dy*t)
			// Against a flat side the stop is exact.
			outline := wall.shape.Plus(mover.shape)
			if ny == 0 {
				x = wall.x + float64(nx*(outline.HalfW+outline.Radius))
			} else if nx == 0 {
				y = wall.y + float64(ny*(outline.HalfH+outline.Radius))
			}
		}
		dx = float64((dx - float64(nx*into)) * (1 - t))
		dy = float64((dy - float64(ny*into)) * (1 - t))
		if dx == 0 && dy == 0 {
			break
		}
	}
	if mover.solid { // those that move later must meet it where it now is
		mover.x, mover.y = x, y
		mover.dx, mover.dy = 0, 0
		tier.changed(at)
	}
	return x, y
}

// blockage is where a move is stopped: after the fraction t, by a face with this
// normal. The wall may be nil if t is 0.
type blockage struct {
	wall      *body
	t, nx, ny float64
}

// firstWall returns what first stops a move. A body that starts inside a solid may
// leave it, or go along it.
func (s *surface) firstWall(x, y, dx, dy float64) (first blockage, stopped bool) {
	if !thin(s.shape, 0, 0) {
		first, embedded := s.firstBlockage(nil, x, y, dx, dy)
		if !embedded {
			return first, first.wall != nil
		}
	}
	ways := s.waysOut(x, y, dx, dy)
	for _, p := range ways.planes[:ways.count] {
		if p.depth(x, y) >= skin/2 && inward(p.nx, p.ny, dx, dy) {
			return blockage{nx: p.nx, ny: p.ny}, true
		}
	}
	first, _ = s.firstBlockage(&ways, x, y, dx, dy)
	return first, first.wall != nil
}

// firstBlockage finds the first face that a move enters. Without the ways out it
// gives up if the move starts inside a solid.
func (s *surface) firstBlockage(ways *exits, x, y, dx, dy float64) (first blockage, embedded bool) {
	probe := spatial.Sweep(s.shape, x, y, dx, dy)
	try := func(wall *body, number int) {
		outline := wall.shape.Plus(s.shape).Inset(skin)
		t, enters := outline.Enter(x-wall.x, y-wall.y, dx, dy)
		pinched := false
		if !enters && ways != nil && thin(s.shape, dx, dy) {
			t, pinched = s.pinch(wall, x, y, dx, dy)
		}
		if !enters && !pinched || !probe.Admits(t, number) || !s.stops(wall) {
			return
		}
		if enters && t == 0 {
			embedded = true
			return
		}
		atX, atY := x+float64(dx*t), y+float64(dy*t)
		nx, ny := against(dx, dy)
		blocks := true
		if !pinched {
			nx, ny = outline.Normal(x-wall.x, y-wall.y, dx, dy, t)
			nx, ny, blocks = s.outerNormal(wall, atX, atY, dx, dy, nx, ny)
		}
		if blocks && (ways == nil || !s.continues(ways, wall, atX, atY, nx, ny)) {
			probe.Tighten(t, number)
			first = blockage{wall, t, nx, ny}
		}
	}
	ix := &s.c.index
	if s.near == nil {
		ix.search(trails, &probe, &s.layers, try)
		return first, embedded
	}
	ix.tiers[actors].search(trails, &probe, s.layers[actors], try)
	swept := sweptBox(s.shape, x, y, dx, dy)
	for _, entry := range s.near.walls[:s.near.count] {
		if t, at := ix.stillWall(entry); t.meets(at, &swept) {
			try(&t.bodies[at], t.first+at)
		}
	}
	return first, embedded
}

// deepens says whether a point that is inside a shape is moving further in.
func deepens(s spatial.Shape, x, y, dx, dy float64) bool {
	nx, ny := s.Normal(x, y, dx, dy, 0)
	return inward(nx, ny, dx, dy)
}
