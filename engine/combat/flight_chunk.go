package combat

import (
	"math/bits"

	"github.com/umg/umg/engine/combat/internal/spatial"
	"github.com/umg/umg/engine/ecs"
)

// flightWorker is what one goroutine writes to.
type flightWorker struct {
	collisions []collision
	spent      []spent

	vx, vy   [chunkRows]float64
	held     [chunkRows / 64]uint64
	suspects [chunkRows]suspect
}

// suspect is a row that the mask could not clear.
type suspect struct {
	row    int
	entity ecs.Entity
	owner  float64
}

// spent is a projectile that flew the last of its range.
type spent struct {
	row    int
	entity ecs.Entity
}

// flyChunk runs beside others. It writes only its own rows, worker and batch.
func (c *combat) flyChunk(worker, chunk int) {
	f, t := &c.flight, &c.flight.table
	if f.workers[worker] == nil {
		f.workers[worker] = &flightWorker{}
	}
	h, first := f.workers[worker], chunk*chunkRows
	end := min(first+chunkRows, t.Len())
	points := spatial.Points{X: t.x[first:end], Y: t.y[first:end], Range: t.left[first:end],
		VX: t.scaled(t.vx, first, end, h.vx[:]), VY: t.scaled(t.vy, first, end, h.vy[:])}
	f.mask.Advance(&points, f.dt, t.half, h.held[:])

	b := batch{t.Table, h, span{first: len(h.collisions)}, span{first: len(h.spent)}}
	var s shot
	for _, suspect := range h.listSuspects(t, first, end) {
		i := suspect.row - first
		s.start(points.X[i], points.Y[i], points.VX[i], points.VY[i], f.dt, points.Range[i])
		nearest, found := c.nearestContact(&s, suspect)
		points.X[i], points.Y[i], points.Range[i] = s.at(nearest.t)
		if found {
			h.collisions = append(h.collisions, collision{s.entity, s.step, s.shape, nearest})
		} else if points.Range[i] == 0 {
			h.spent = append(h.spent, spent{suspect.row, suspect.entity})
		}
	}
	b.collisions.end, b.spent.end = len(h.collisions), len(h.spent)
	f.batches[t.firstBatch+chunk] = b
}

// listSuspects reads the columns that the vector pass did not. Each read misses
// the cache, and in a loop this short the misses overlap.
func (h *flightWorker) listSuspects(t *flyingTable, first, end int) []suspect {
	suspects := h.suspects[:0]
	for word, held := range h.held[:(end-first+63)/64] {
		for ; held != 0; held &= held - 1 {
			suspects = append(suspects, suspect{row: first + word*64 + bits.TrailingZeros64(held)})
		}
	}
	entities, owners := t.Entities(), t.owner
	for i := range suspects {
		s := &suspects[i]
		s.entity, s.owner = entities[s.row], owners.At(s.row)
	}
	return suspects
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

// nearestContact returns what a suspect's step reaches first, or else the step's end.
func (c *combat) nearestContact(s *shot, suspect suspect) (nearest contact, found bool) {
	t, row := &c.flight.table, suspect.row
	near := c.flight.mask.Near(s.x, s.y, s.dx, s.dy, s.length, t.half)
	if near == spatial.None {
		return contact{t: 1}, false
	}
	s.entity = suspect.entity
	s.shape = t.shapes.at(row)
	s.kept = t.kept.At(row) == 1
	if near != spatial.Several {
		nearest.t, found = s.reach(c.index.body(near))
		if !found {
			return contact{t: 1}, false
		}
	}
	s.hasVictims = t.victims.At(row) > 0
	c.takeSide(s, sideFrom(suspect.owner, t.team.At(row)))
	if near == spatial.Several {
		var room [1]contact
		found = len(c.sweep(s, 0, room[:0])) > 0
		nearest = room[0]
	} else {
		nearest.body, found = near, c.canHit(s, c.index.body(near))
	}
	if !found {
		nearest.t = 1
	}
	return nearest, found
}
