package combat

import (
	"math"
	"sync/atomic"

	"github.com/umg/umg/engine/combat/internal/reuse"
	"github.com/umg/umg/engine/combat/internal/spatial"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

const (
	// chunkRows keeps a chunk's columns in the cache while its candidates are swept.
	chunkRows = spatial.MaxPoints
	// rowsPerWorker is the work that pays for waking another core.
	rowsPerWorker = 16_384
)

// flight is the projectile system's working space. A tick has two halves. First the
// workers move every projectile, to the end of its step or to its nearest contact,
// and call nothing. A mask clears most in one vector pass, and only the rest are
// swept one by one. Then impact.go deals with what they found, in group order.
type flight struct {
	job     func(worker, chunk int)
	dt      float64
	mask    spatial.Mask
	table   flyingTable
	workers [native.MaxWorkers]*flightWorker
	// claims counts the table's chunks that have been taken from each end.
	claims [2]atomic.Int32

	// batches is the CollisionEventBuffer: what each chunk found, in group order,
	// whichever worker took it.
	batches []batch
	// survivors met something and flew on, perhaps to the end of their range.
	survivors []ecs.Entity
	contacts  []contact
	// met marks, by number, the bodies that the shot with this turn has already dealt with.
	met  []uint64
	turn uint64
	// terrainChanges is the count that the workers' contacts were found at.
	terrainChanges int
	// metTerrain has the owners of terrain that the shot with this turn has dealt with.
	metTerrain []ecs.Entity
	// unlimited stands in for the range of projectiles that have none.
	unlimited []float64
	// preloaded keeps the compiler from dropping reads that are made only to fill the cache.
	preloaded int
}

// flyingTable is the table that the workers are sharing.
type flyingTable struct {
	*ecs.Table
	x, y, left []float64
	velocityViews
	owner, team   ecs.View
	victims, kept ecs.View
	shapes        shapeViews
	// half is the furthest that any hitbox extends from its centre.
	half               float64
	firstBatch, chunks int
}

// batch is one chunk's part of a worker's lists.
type batch struct {
	table             *ecs.Table
	worker            *flightWorker
	collisions, spent span
}

// fly is the projectile system.
func (c *combat) fly(dt float64) {
	f := &c.flight
	if c.groups.projectiles.Len() == 0 {
		return
	}
	f.dt = dt
	f.batches, f.survivors = f.batches[:0], f.survivors[:0]
	c.indexForFlight()
	for _, t := range c.groups.projectiles.Tables() {
		if t.Len() > 0 {
			c.flyTable(t)
		}
	}
	if c.host.Spend(0) { // chunks have been left out
		return
	}
	c.resolveCollisions()
	c.expireSpent()
	f.emptyWorkers()
}

// indexForFlight readies the index, with the projectiles that can be hit at the
// ends of the steps that they are about to take.
func (c *combat) indexForFlight() {
	c.refresh()
	for _, t := range c.groups.projectiles.Tables() {
		if t.Len() > 0 && c.indexes(t) {
			c.indexSteps(t)
		}
	}
	c.index.share(trails)
	c.flight.met = reuse.Resized(c.flight.met, c.index.tiers[terrain].first)
	c.flight.terrainChanges = c.terrain.changes
}

func (c *combat) indexSteps(t *ecs.Table) {
	tier, velocities := &c.index.tiers[actors], c.velocityViews(t)
	left := t.Column(c.effectiveRange.current).ViewOr(math.Inf(1))
	movedX, movedY := t.Column(c.hitbox.movedX).Floats(), t.Column(c.hitbox.movedY).Floats()
	tier.outdate()
	for row, e := range t.Entities() {
		at := tier.find(e)
		b := &tier.bodies[at]
		vx, vy := velocities.at(row)
		var s step
		s.start(b.x, b.y, vx, vy, c.flight.dt, left.At(row))
		b.x, b.y, _ = s.at(1)
		b.dx, b.dy = s.dx, s.dy
		movedX[row], movedY[row] = s.dx, s.dy
		tier.changed(at)
	}
}

func (c *combat) flyTable(t *ecs.Table) {
	f := &c.flight
	f.table = flyingTable{
		Table: t, shapes: c.shapeViews(t), velocityViews: c.velocityViews(t),
		x: floatsOf(t, c.x.Field), y: floatsOf(t, c.y.Field), left: c.rangesOf(t),
		owner: t.Column(c.projectile.owner).View(), team: t.Column(c.projectile.team).View(),
		victims: t.Column(c.projectile.victims.count).View(), kept: t.Column(c.projectile.kept).View(),
		firstBatch: len(f.batches), chunks: (t.Len() + chunkRows - 1) / chunkRows,
	}
	f.table.half = f.table.shapes.furthest(t.Len())
	spared := noSide()
	if team, constant := f.table.team.Constant(); constant {
		spared.Team = team
	}
	layers := c.layers(&filter{spared: spared, solids: true, damageables: true})
	c.paintMask(&f.mask, t, f.dt, f.table.half, &layers)

	f.batches = reuse.Resized(f.batches, len(f.batches)+f.table.chunks)
	f.claims[0].Store(0)
	f.claims[1].Store(0)
	c.host.Parallel(1+t.Len()/rowsPerWorker, f.table.chunks, f.job)
}

// rangesOf returns the range that each row has left, to write to.
func (c *combat) rangesOf(t *ecs.Table) []float64 {
	if left := floatsOf(t, c.effectiveRange.current); left != nil {
		return left
	}
	f := &c.flight
	for len(f.unlimited) < t.Len() {
		f.unlimited = append(f.unlimited, math.Inf(1))
	}
	return f.unlimited
}

// claim returns a worker's next chunk. Half of the workers start from the far end,
// so that from tick to tick a core keeps to the rows that its cache already holds.
func (f *flight) claim(worker int) (chunk int) {
	taken := int(f.claims[worker%2].Add(1))
	if worker%2 == 0 { // with the one that has just written the newest rows
		return f.table.chunks - taken
	}
	return taken - 1
}

// emptyWorkers leaves each worker room for all of a like tick's findings, so that
// how the chunks fall never causes an allocation.
func (f *flight) emptyWorkers() {
	collisions, spent := 0, 0
	for _, b := range f.batches {
		collisions += b.collisions.length()
		spent += b.spent.length()
	}
	for _, h := range f.workers {
		if h != nil {
			h.collisions, h.spent = reuse.Emptied(h.collisions, collisions), reuse.Emptied(h.spent, spent)
		}
	}
}
