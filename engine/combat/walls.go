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
	layers uint64
	// mask is for the table that is moving, whose hitboxes extend by half.
	mask spatial.Mask
	half float64
}

func (c *combat) findWalls() {
	c.walls.layers = 0
	c.walls.mask.Forget()
	if c.groups.solids.Len() > 0 {
		c.refresh()
		c.walls.layers = c.layers(&filter{spared: noSide(), solids: true})
	}
}

func (c *combat) maskWalls(t *ecs.Table, dt float64) {
	w := &c.walls
	if t.Has(c.solid.component) { // each that moves would outdate the mask
		w.mask.Forget()
		return
	}
	shapes := c.shapeViews(t)
	w.half = shapes.furthest(t.Len())
	c.paintMask(&w.mask, t, dt, w.half, w.layers)
}

// clear says whether a move is sure to meet no solid.
func (w *walls) clear(x, y, dx, dy float64) bool {
	return dx == 0 && dy == 0 || w.mask.Near(x, y, dx, dy, max(math.Abs(dx), math.Abs(dy)), w.half) == spatial.None
}

// slide returns where a body ends up if it tries to move by dx, dy. What is left
// of a move that meets a solid goes on along the solid's surface.
func (c *combat) slide(at int, dx, dy float64) (x, y float64) {
	mover := &c.index.bodies[at]
	x, y = mover.x, mover.y
	if c.host.Spend(0) {
		return x, y
	}
	for range maxSlides {
		wall, t := c.firstWall(mover, x, y, dx, dy)
		if wall == nil {
			x, y = x+dx, y+dy
			break
		}
		outline := wall.shape.Plus(mover.shape)
		nx, ny := outline.Inset(skin).Normal(x-wall.x, y-wall.y, dx, dy, t)
		// Backing out of the skin the way that it came cannot push it into another solid.
		into := dx*nx + dy*ny
		if t = max(t-skin/math.Abs(into), 0); t > 0 {
			x, y = x+dx*t, y+dy*t
			// Against a flat side the stop is exact.
			if ny == 0 {
				x = wall.x + nx*(outline.HalfW+outline.Radius)
			} else if nx == 0 {
				y = wall.y + ny*(outline.HalfH+outline.Radius)
			}
		}
		if dx, dy = (dx-nx*into)*(1-t), (dy-ny*into)*(1-t); dx == 0 && dy == 0 {
			break
		}
	}
	if mover.solid { // those that move later must meet it where it now is
		mover.x, mover.y, mover.dx, mover.dy = x, y, 0, 0
		c.index.moved(at)
	}
	return x, y
}

// firstWall returns the first solid in a move's way, and the fraction of the
// move that reaches it. A body that starts inside a solid may leave it.
func (c *combat) firstWall(mover *body, x, y, dx, dy float64) (first *body, fraction float64) {
	probe := spatial.Sweep(mover.shape, x, y, dx, dy, c.walls.layers)
	c.index.ready(&c.index.trails).search(&probe, func(at int) {
		wall := &c.index.bodies[at]
		if !wall.solid || wall == mover {
			return
		}
		outline := wall.shape.Plus(mover.shape).Inset(skin)
		t, enters := outline.Enter(x-wall.x, y-wall.y, dx, dy)
		if enters && probe.Admits(t, at) && (t > 0 || deepens(outline, x-wall.x, y-wall.y, dx, dy)) && !c.carries(mover, wall) {
			probe.Tighten(t, at)
			first, fraction = wall, t
		}
	})
	return first, fraction
}

// deepens says whether a point that is inside a shape is moving further in.
func deepens(s spatial.Shape, x, y, dx, dy float64) bool {
	nx, ny := s.Normal(x, y, dx, dy, 0)
	return dx*nx+dy*ny < -1e-12*(math.Abs(dx)+math.Abs(dy))
}
