package combat

import (
	"errors"

	"github.com/umg/umg/engine/ecs"
)

// drift is a pair of fields whose values are added to an entity's move.
type drift struct{ x, y *ecs.Field }

// AddDrift has whatever moves, and has these fields, go that much further in each tick.
// Solids stop a drift as they do any move, and vx and vy are left alone. The values must be finite.
func (s *Space) AddDrift(x, y *ecs.Field) {
	if x == nil || y == nil {
		s.c.host.Report(errors.New("AddDrift was given a nil field; check the spelling of its name"))
		return
	}
	s.c.drifts = append(s.c.drifts, drift{x, y})
}

// move is the system that moves everything but projectiles.
func (c *combat) move(dt float64) {
	c.linkAttachments()
	c.findWalls()
	for _, t := range c.groups.bodies.Tables() {
		if !c.groups.movers.Matches(t) {
			standStill(t, c.hitbox.movedX)
			standStill(t, c.hitbox.movedY)
		}
	}
	for _, t := range c.groups.movers.Tables() {
		if t.Len() > 0 && !t.Has(c.projectile.component) {
			c.moveTable(t, dt)
		}
	}
	c.carryAttachments(true)
}

func standStill(t *ecs.Table, moved *ecs.Field) {
	if distance, constant := t.Column(moved).Constant(); t.Len() > 0 && (!constant || distance != 0) {
		t.Column(moved).Fill(0, t.Len(), 0)
	}
}

// moveRows is how many rows a worker moves at a time.
const moveRows = 1024

// movingTable is the columns of the table whose entities are moving.
type movingTable struct {
	entities                       []ecs.Entity
	dt                             float64
	x, y                           []float64
	shoveX, shoveY, movedX, movedY []float64
	velocities                     velocityViews
	shapes                         shapeViews
	drifts                         [][2]ecs.View
	// nearby has a place for each row, or is nil if nothing can stop them.
	nearby  []neighbourhood
	version uint64
	job     func(worker, chunk int)
}

func (c *combat) moveTable(t *ecs.Table, dt float64) {
	m := &c.moving
	m.nearby = nil
	if c.walls.layers != (layerSets{}) && t.Has(c.hitbox.component) {
		c.maskWalls(t, dt)
		m.nearby, m.version = c.walls.takeNeighbourhoods(t.Len()), c.index.stillVersion()
	}
	m.entities, m.dt = t.Entities(), dt
	m.x, m.y = t.Column(c.x.Field).Floats(), t.Column(c.y.Field).Floats()
	m.shoveX, m.shoveY = floatsOf(t, c.shove.x), floatsOf(t, c.shove.y)
	m.movedX, m.movedY = floatsOf(t, c.hitbox.movedX), floatsOf(t, c.hitbox.movedY)
	m.velocities, m.shapes = c.velocityViews(t), c.shapeViews(t)
	m.drifts = m.drifts[:0]
	for _, d := range c.drifts {
		if t.Column(d.x) != nil {
			m.drifts = append(m.drifts, [2]ecs.View{t.Column(d.x).View(), t.Column(d.y).ViewOr(0)})
		}
	}
	chunks := (t.Len() + moveRows - 1) / moveRows
	if m.nearby == nil || chunks < 2 || t.Has(c.solid.component) { // a solid must meet the last where it now is
		for chunk := range chunks {
			if m.nearby != nil && c.host.Spend(min(t.Len(), moveRows)) {
				return
			}
			c.moveChunk(0, chunk)
		}
		return
	}
	for i, layers := range c.walls.layers {
		if layers != 0 {
			c.index.tiers[i].tree(trails)
		}
	}
	c.host.Parallel(chunks, chunks, m.job)
}

// moveChunk may run beside others, unless its bodies are solid.
func (c *combat) moveChunk(_, chunk int) {
	m := &c.moving
	xs, ys := m.x, m.y
	for row := chunk * moveRows; row < min((chunk+1)*moveRows, len(m.entities)); row++ {
		vx, vy := m.velocities.at(row)
		dx, dy := float64(vx*m.dt), float64(vy*m.dt)
		if m.shoveX != nil {
			pushX, pushY := takeShove(&m.shoveX[row], &m.shoveY[row])
			dx, dy = dx+pushX, dy+pushY
		}
		for i := range m.drifts {
			dx, dy = dx+m.drifts[i][0].At(row), dy+m.drifts[i][1].At(row)
		}
		x, y := xs[row]+dx, ys[row]+dy
		if m.nearby != nil {
			x, y = c.advance(m, row, xs[row], ys[row], dx, dy)
		}
		if m.movedX != nil {
			m.movedX[row], m.movedY[row] = x-xs[row], y-ys[row]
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
