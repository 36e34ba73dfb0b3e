package combat

import "github.com/umg/umg/engine/ecs"

// expireSpent ends the projectiles that have no range left, once all hits are dealt with.
func (c *combat) expireSpent() {
	f := &c.flight
	for _, b := range f.batches {
		c.expireRows(b.table, b.worker.spent[b.spent.first:b.spent.end])
	}
	for _, e := range f.survivors {
		c.expireIfSpent(e)
	}
}

// expireRows ends a table's spent projectiles, unless a handler has given them more range.
func (c *combat) expireRows(t *ecs.Table, rows []projectileRow) {
	left := t.Column(c.effectiveRange.current).View()
	c.preloadRows(rows, left)
	if c.projectileExpired.Heard() || t.Has(c.explosive.component) || !t.Settled(0) {
		for _, s := range rows {
			c.expireIfSpent(s.entity)
		}
		return
	}
	for _, s := range rows {
		if left.At(s.row) == 0 {
			c.world.Delete(s.entity)
		}
	}
}

func (c *combat) expireIfSpent(e ecs.Entity) {
	if c.effectiveRange.current.Float(e) == 0 && c.flying(e) {
		c.expire(e)
	}
}

func (c *combat) expire(projectile ecs.Entity) {
	c.projectileExpired.Call(ProjectileExpired{projectile})
	c.end(projectile)
}

// end deletes a projectile and sets it off, unless a handler has deleted it.
func (c *combat) end(projectile ecs.Entity) {
	if !c.world.Deleted(projectile) {
		c.world.Delete(projectile)
		if given(c.explosive.radius.Float(projectile)) {
			c.beginChain()
			c.detonate(projectile, c.projectile.side(projectile))
		}
	}
}
