package combat

import (
	"math"

	"github.com/umg/umg/engine/combat/internal/reuse"
	"github.com/umg/umg/engine/combat/internal/spatial"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

const (
	// chunkRows keeps a chunk's columns in the cache while its suspects are swept.
	chunkRows = 2048
	// rowsPerWorker is the work that pays for waking another core.
	rowsPerWorker = 16_384
)

// flight is the projectile system's working space. A mask clears most
// projectiles in one vector pass, and only the rest are swept one by one.
type flight struct {
	job     func(worker, chunk int)
	dt      float64
	mask    spatial.Mask
	table   flyingTable
	workers [native.MaxWorkers]*flightWorker

	// batches is the CollisionEventBuffer: what each chunk found, in group order,
	// whichever worker took it.
	batches []batch
	// survivors met something and flew on, perhaps to the end of their range.
	survivors []ecs.Entity
	contacts  []contact
	// met marks the bodies that the shot with this turn has already dealt with.
	met  []uint64
	turn uint64
	// unlimited stands in for the range of projectiles that have none.
	unlimited []float64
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
	half       float64
	firstBatch int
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
	for _, b := range f.batches {
		c.resolveAll(b.worker.collisions[b.collisions.first:b.collisions.end])
	}
	for _, b := range f.batches {
		c.expireRows(b.table, b.worker.spent[b.spent.first:b.spent.end])
	}
	for _, e := range f.survivors {
		c.expireIfSpent(e)
	}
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
	c.flight.met = reuse.Resized(c.flight.met, c.index.end())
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
		Table: t, shapes: c.shapeViews(t), firstBatch: len(f.batches),
		x: t.Column(c.x.Field).Floats(), y: t.Column(c.y.Field).Floats(), left: floatsOf(t, c.effectiveRange.current),
		velocityViews: c.velocityViews(t),
		owner:         t.Column(c.projectile.owner).View(), team: t.Column(c.projectile.team).View(),
		victims: t.Column(c.projectile.victims.count).View(), kept: t.Column(c.projectile.kept).View(),
	}
	if f.table.left == nil {
		for len(f.unlimited) < t.Len() {
			f.unlimited = append(f.unlimited, math.Inf(1))
		}
		f.table.left = f.unlimited
	}
	f.table.half = f.table.shapes.furthest(t.Len())
	spared := noSide()
	if team, constant := f.table.team.Constant(); constant {
		spared.Team = team
	}
	layers := c.layers(&filter{spared: spared, solids: true, damageables: true})
	c.paintMask(&f.mask, t, f.dt, f.table.half, &layers)

	chunks := (t.Len() + chunkRows - 1) / chunkRows
	f.batches = reuse.Resized(f.batches, len(f.batches)+chunks)
	c.host.Parallel(1+t.Len()/rowsPerWorker, chunks, f.job)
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
