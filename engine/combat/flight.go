package combat

import (
	"math"
	"math/bits"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/internal/crew"
	"github.com/umg/umg/engine/internal/side"
	"github.com/umg/umg/engine/internal/spatial"
)

const (
	// chunkRows keeps a chunk's columns in the cache while its suspects are swept.
	chunkRows = 2048
	// rowsPerHand is the work that pays for waking another core.
	rowsPerHand  = 16_384
	reachSamples = 32
)

// flight is the projectile system's working space. A mask clears most
// projectiles in one vector pass, and only the rest are swept one by one.
type flight struct {
	job   func(hand, chunk int)
	dt    float64
	tree  *spatial.Tree
	mask  spatial.Mask
	table flyingTable
	hands [crew.MaxHands]*flightHand

	// batches is the CollisionEventBuffer: what each chunk found, in group order,
	// whichever hand took it.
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

// flyingTable is the table that the hands are sharing.
type flyingTable struct {
	entities      []ecs.Entity
	x, y, left    []float64
	vx, vy, scale ecs.View
	owner, team   ecs.View
	victims, kept ecs.View
	shapes        shapeViews
	// half is the furthest that any hitbox extends from its centre.
	half       float64
	firstBatch int
}

// flightHand is what one goroutine writes to.
type flightHand struct {
	collisions []collision
	spent      []ecs.Entity
	vx, vy     [chunkRows]float64
	held       [chunkRows / 64]uint64
}

// batch is one chunk's part of a hand's lists.
type batch struct {
	hand              *flightHand
	collisions, spent span
}

type span struct{ first, end int }

// fly is the projectile system.
func (c *combat) fly(dt float64) {
	f := &c.flight
	if c.groups.projectiles.Len() == 0 {
		return
	}
	f.dt, f.batches, f.survivors = dt, f.batches[:0], f.survivors[:0]
	c.indexForFlight()
	for _, t := range c.groups.projectiles.Tables() {
		if t.Len() > 0 {
			c.flyTable(t)
		}
	}
	for _, b := range f.batches {
		for i := b.collisions.first; i < b.collisions.end; i++ {
			c.resolve(&b.hand.collisions[i])
		}
	}
	for _, b := range f.batches {
		c.expireSpent(b.hand.spent[b.spent.first:b.spent.end])
	}
	c.expireSpent(f.survivors)
	f.emptyHands()
}

// indexForFlight readies the index, with the projectiles that can be hit at the
// ends of the steps that they are about to take.
func (c *combat) indexForFlight() {
	c.refresh()
	f, ix := &c.flight, &c.index
	for _, t := range c.groups.projectiles.Tables() {
		if t.Len() == 0 || !c.indexes(t) {
			continue
		}
		vx, vy, scale := t.Column(c.vx.Field).View(), t.Column(c.vy.Field).View(), t.Column(c.speedScale.Field).ViewOr(1)
		left := t.Column(c.effectiveRange.current).ViewOr(math.Inf(1))
		movedX, movedY := t.Column(c.hitbox.movedX).Floats(), t.Column(c.hitbox.movedY).Floats()
		for row, e := range t.Entities() {
			at := ix.find(e)
			b := &ix.bodies[at]
			s := stepFrom(b.x, b.y, vx.At(row)*scale.At(row), vy.At(row)*scale.At(row), f.dt, left.At(row))
			b.x, b.y, _ = s.at(1)
			b.dx, b.dy, movedX[row], movedY[row] = s.dx, s.dy, s.dx, s.dy
			ix.describe(at)
		}
		ix.trails.fresh, ix.centres.fresh = false, false
	}
	f.tree, f.met = ix.trails.get(), resized(f.met, len(ix.bodies))
	f.mask.Forget()
}

func (c *combat) flyTable(t *ecs.Table) {
	f := &c.flight
	f.table = flyingTable{
		entities: t.Entities(), shapes: c.shapeViews(t), firstBatch: len(f.batches),
		x: t.Column(c.x.Field).Floats(), y: t.Column(c.y.Field).Floats(), left: floatsOf(t, c.effectiveRange.current),
		vx: t.Column(c.vx.Field).View(), vy: t.Column(c.vy.Field).View(), scale: t.Column(c.speedScale.Field).ViewOr(1),
		owner: t.Column(c.projectile.owner).View(), team: t.Column(c.projectile.team).View(),
		victims: t.Column(c.projectile.victims.count).View(), kept: t.Column(c.projectile.kept).View(),
	}
	if f.table.left == nil {
		for len(f.unlimited) < t.Len() {
			f.unlimited = append(f.unlimited, math.Inf(1))
		}
		f.table.left = f.unlimited
	}
	f.table.half = f.table.shapes.furthest(t.Len())
	c.paintMask(t.Len())

	chunks := (t.Len() + chunkRows - 1) / chunkRows
	f.batches = resized(f.batches, len(f.batches)+chunks)
	c.crew.Run(1+t.Len()/rowsPerHand, chunks, f.job)
}

// paintMask suits the mask to the table, if it has rows enough to repay that.
func (c *combat) paintMask(rows int) {
	f, t := &c.flight, &c.flight.table
	if rows*2 < len(c.index.bodies) || rows < reachSamples {
		f.mask.Forget()
		return
	}
	var reaches [reachSamples]float64
	for i := range reaches {
		row := i * (rows - 1) / (reachSamples - 1)
		_, _, length := spatial.Step(t.vx.At(row), t.vy.At(row), f.dt)
		reaches[i] = length*t.scale.At(row)/2 + t.half
	}
	slices.Sort(reaches[:])
	spared := side.None()
	if team, constant := t.team.Constant(); constant {
		spared.Team = team
	}
	f.mask.Paint(c.index.trails.items, c.layers(&filter{spared: spared, solids: true, damageables: true}), reaches[:])
}

// furthest returns how far the largest of the first rows extends from its centre.
func (v *shapeViews) furthest(rows int) (half float64) {
	_, sameW := v.w.Constant()
	_, sameH := v.h.Constant()
	if _, sameRadius := v.radius.Constant(); sameW && sameH && sameRadius {
		rows = 1
	}
	for row := range rows {
		if s := v.at(row); s.HalfW > half || s.HalfH > half || s.Radius > half {
			half = max(s.HalfW, s.HalfH, s.Radius)
		}
	}
	return half
}

// flyChunk runs beside others. It writes only its own rows, hand and batch.
func (c *combat) flyChunk(hand, chunk int) {
	f, t := &c.flight, &c.flight.table
	if f.hands[hand] == nil {
		f.hands[hand] = &flightHand{}
	}
	h, first := f.hands[hand], chunk*chunkRows
	end := min(first+chunkRows, len(t.entities))
	flock := spatial.Flock{X: t.x[first:end], Y: t.y[first:end], Range: t.left[first:end],
		VX: t.scaled(t.vx, first, end, h.vx[:]), VY: t.scaled(t.vy, first, end, h.vy[:])}
	f.mask.Cruise(&flock, f.dt, t.half, h.held[:])

	b := batch{h, span{first: len(h.collisions)}, span{first: len(h.spent)}}
	var s shot
	for word, held := range h.held[:(end-first+63)/64] {
		for ; held != 0; held &= held - 1 {
			i := word*64 + bits.TrailingZeros64(held)
			s.step = stepFrom(flock.X[i], flock.Y[i], flock.VX[i], flock.VY[i], f.dt, flock.Range[i])
			flock.X[i], flock.Y[i], flock.Range[i] = s.at(c.flyOne(h, &s, first+i))
		}
	}
	b.collisions.end, b.spent.end = len(h.collisions), len(h.spent)
	f.batches[t.firstBatch+chunk] = b
}

// scaled returns a velocity column's rows, times speedScale.
func (t *flyingTable) scaled(velocity ecs.View, first, end int, spare []float64) []float64 {
	rows := velocity.Slice(first, end, spare)
	if scale, constant := t.scale.Constant(); constant && scale == 1 {
		return rows
	}
	for i, v := range rows {
		spare[i] = v * t.scale.At(first+i)
	}
	return spare[:len(rows)]
}

// flyOne looks for a row's nearest contact, and returns the fraction of the step flown.
func (c *combat) flyOne(h *flightHand, s *shot, row int) float64 {
	f, t := &c.flight, &c.flight.table
	if !f.mask.Clears(s.x, s.y, s.dx, s.dy, s.length, t.half) {
		s.entity, s.shape = t.entities[row], t.shapes.at(row)
		s.hasVictims, s.kept = t.victims.At(row) > 0, t.kept.At(row) == 1
		c.takeSide(s, side.Of(t.owner.At(row), t.team.At(row)))
		var nearest [1]contact
		if len(c.sweep(s, 0, nearest[:0])) > 0 {
			h.collisions = append(h.collisions, collision{s.entity, s.step, s.shape, nearest[0]})
			return nearest[0].t
		}
	}
	if !(s.left-s.length > spatial.Spent) {
		h.spent = append(h.spent, t.entities[row])
	}
	return 1
}

// emptyHands leaves each hand room for all of a like tick's findings, so that
// how the chunks fall never causes an allocation.
func (f *flight) emptyHands() {
	collisions, spent := 0, 0
	for _, b := range f.batches {
		collisions, spent = collisions+b.collisions.end-b.collisions.first, spent+b.spent.end-b.spent.first
	}
	for _, h := range f.hands {
		if h != nil {
			h.collisions, h.spent = withRoom(h.collisions, collisions), withRoom(h.spent, spent)
		}
	}
}

// withRoom returns an empty slice that could hold rather more than count.
func withRoom[T any](s []T, count int) []T {
	if cap(s) < count+count/8 {
		return make([]T, 0, count+count/2+64)
	}
	return s[:0]
}
