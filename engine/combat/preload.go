package combat

import "github.com/umg/umg/engine/ecs"

// The projectiles that end in a tick are scattered over far more memory than a
// core's cache holds, so each read of one waits. In a short loop that writes nothing
// the waits overlap. These loops make the reads first, and change no result.

// preloadBatches is few enough that what is read stays in the cache until it is used.
const preloadBatches = 16

func (c *combat) preloadCollisions(batches []batch) {
	world, count := c.world, 0
	for _, b := range batches {
		for i := b.collisions.first; i < b.collisions.end; i++ {
			if world.Exists(b.worker.collisions[i].projectile) {
				count++
			}
		}
	}
	for _, b := range batches {
		owners := b.table.Column(c.projectile.owner).View()
		for i := b.collisions.first; i < b.collisions.end; i++ {
			hit := &b.worker.collisions[i]
			_, row := world.Locate(hit.projectile)
			if given(owners.At(row)) && !c.outdated(hit.contact, c.flight.terrainChanges) && world.Exists(c.index.body(hit.contact.body).entity) {
				count++
			}
		}
	}
	c.flight.preloaded = count
}

func (c *combat) preloadRows(rows []projectileRow, left ecs.View) {
	world, count := c.world, 0
	for _, r := range rows {
		if left.At(r.row) == 0 && world.Exists(r.entity) {
			count++
		}
	}
	c.flight.preloaded = count
}
