package combat

import (
	"math"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/internal/side"
	"github.com/umg/umg/engine/internal/spatial"
)

const (
	// skin is how deep a body may sit in a solid and still be only touching it.
	// Without it, rounding would snag a body on the seams of a tiled wall.
	skin = 1e-6
	// maxSlides is how many solids one move may glance off.
	maxSlides = 3
)

// move is the system that moves everything but projectiles.
func (c *combat) move(dt float64) {
	c.linkAttachments()
	walls := c.findWalls()
	for _, t := range c.groups.bodies.Tables() {
		if !c.groups.movers.Matches(t) {
			standStill(t, c.hitbox.movedX)
			standStill(t, c.hitbox.movedY)
		}
	}
	for _, t := range c.groups.movers.Tables() {
		if t.Len() > 0 && !t.Has(c.projectile.component) {
			c.moveTable(t, dt, &walls)
		}
	}
	c.carryAttachments(true)
}

func standStill(t *ecs.Table, moved *ecs.Field) {
	if distance, constant := t.Column(moved).Constant(); t.Len() > 0 && (!constant || distance != 0) {
		t.Column(moved).Fill(0, t.Len(), 0)
	}
}

func (c *combat) moveTable(t *ecs.Table, dt float64, walls *walls) {
	xs, ys := t.Column(c.x.Field).Floats(), t.Column(c.y.Field).Floats()
	vx, vy, scale := t.Column(c.vx.Field).View(), t.Column(c.vy.Field).View(), t.Column(c.speedScale.Field).ViewOr(1)
	shoveX, shoveY := floatsOf(t, c.shove.x), floatsOf(t, c.shove.y)
	movedX, movedY := floatsOf(t, c.hitbox.movedX), floatsOf(t, c.hitbox.movedY)
	for row, e := range t.Entities() {
		dx, dy := float64(vx.At(row)*scale.At(row)*dt), float64(vy.At(row)*scale.At(row)*dt)
		if shoveX != nil {
			pushX, pushY := takeShove(&shoveX[row], &shoveY[row])
			dx, dy = dx+pushX, dy+pushY
		}
		x, y := xs[row]+dx, ys[row]+dy
		if movedX != nil {
			if walls.layers != 0 && (dx != 0 || dy != 0) {
				x, y = c.slide(walls, int(c.index.bySlot[e.Slot()]), dx, dy)
			}
			movedX[row], movedY[row] = x-xs[row], y-ys[row]
		}
		xs[row], ys[row] = x, y
	}
}

// floatsOf returns a column to write to, or nil if the table lacks it.
func floatsOf(t *ecs.Table, f *ecs.Field) []float64 {
	if column := t.Column(f); column != nil {
		return column.Floats()
	}
	return nil
}

// walls is the solids' part of the index.
type walls struct {
	tree   *spatial.Tree
	layers uint64
}

func (c *combat) findWalls() walls {
	if c.groups.solids.Len() == 0 {
		return walls{}
	}
	c.refresh()
	return walls{c.index.trails.get(), c.layers(&filter{spared: side.None(), solids: true})}
}

// slide returns where a body ends up if it tries to move by dx, dy. What is left
// of a move that meets a solid goes on along the solid's surface.
func (c *combat) slide(w *walls, at int, dx, dy float64) (x, y float64) {
	mover := &c.index.bodies[at]
	x, y = mover.x, mover.y
	for range maxSlides {
		wall, t := c.firstWall(w, mover, x, y, dx, dy)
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
func (c *combat) firstWall(w *walls, mover *body, x, y, dx, dy float64) (first *body, fraction float64) {
	probe := spatial.Sweep(mover.shape, x, y, dx, dy, w.layers)
	w.tree.Search(&probe, func(at int) {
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
