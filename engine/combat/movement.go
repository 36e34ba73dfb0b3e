package combat

import "github.com/umg/umg/engine/ecs"

// drift is a pair of fields whose values are added to an entity's move.
type drift struct{ x, y *ecs.Field }

// AddDrift has whatever moves, and has these fields, go that much further in each tick.
// Solids stop a drift as they do any move, and vx and vy are left alone. The values must be finite.
func (s *Space) AddDrift(x, y *ecs.Field) { s.c.drifts = append(s.c.drifts, drift{x, y}) }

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

func (c *combat) moveTable(t *ecs.Table, dt float64) {
	blocked := c.walls.layers != layerSets{} && t.Has(c.hitbox.component)
	if blocked {
		c.maskWalls(t, dt)
	}
	xs, ys := t.Column(c.x.Field).Floats(), t.Column(c.y.Field).Floats()
	velocities := c.velocityViews(t)
	shoveX, shoveY := floatsOf(t, c.shove.x), floatsOf(t, c.shove.y)
	movedX, movedY := floatsOf(t, c.hitbox.movedX), floatsOf(t, c.hitbox.movedY)
	drifts := c.driftViews[:0]
	for _, d := range c.drifts {
		if t.Column(d.x) != nil {
			drifts = append(drifts, [2]ecs.View{t.Column(d.x).View(), t.Column(d.y).ViewOr(0)})
		}
	}
	c.driftViews = drifts
	for row, e := range t.Entities() {
		vx, vy := velocities.at(row)
		dx, dy := float64(vx*dt), float64(vy*dt)
		if shoveX != nil {
			pushX, pushY := takeShove(&shoveX[row], &shoveY[row])
			dx, dy = dx+pushX, dy+pushY
		}
		for i := range drifts {
			dx, dy = dx+drifts[i][0].At(row), dy+drifts[i][1].At(row)
		}
		x, y := xs[row]+dx, ys[row]+dy
		if blocked && !c.walls.clear(xs[row], ys[row], dx, dy) {
			x, y = c.slide(e, dx, dy)
		}
		if movedX != nil {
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
