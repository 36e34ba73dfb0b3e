package combat

import (
	"github.com/umg/umg/engine/combat/internal/spatial"
	"github.com/umg/umg/engine/ecs"
)

// flightWorker is what one goroutine writes to.
type flightWorker struct {
	collisions []collision
	spent      []projectileRow // those that flew the last of their range

	vx, vy     [chunkRows]float64
	scratch    spatial.Scratch
	candidates [chunkRows]candidate
}

type projectileRow struct {
	row    int
	entity ecs.Entity
}

// candidate is a row that the mask could not clear.
type candidate struct {
	projectileRow
	owner float64
}

// flyChunk runs beside others. It writes only its own rows, worker and batch.
func (c *combat) flyChunk(worker, _ int) {
	f, t := &c.flight, &c.flight.table
	if f.workers[worker] == nil {
		f.workers[worker] = &flightWorker{}
	}
	w, chunk := f.workers[worker], f.claim(worker)
	first := chunk * chunkRows
	end := min(first+chunkRows, t.Len())
	points := spatial.Points{X: t.x[first:end], Y: t.y[first:end], Range: t.left[first:end],
		VX: t.scaled(t.vx, first, end, w.vx[:]), VY: t.scaled(t.vy, first, end, w.vy[:])}
	rows := f.mask.Advance(&points, f.dt, t.half, &w.scratch)

	b := batch{t.Table, w, span{first: len(w.collisions)}, span{first: len(w.spent)}}
	var s shot
	for _, held := range w.listCandidates(t, first, rows) {
		i := held.row - first
		s.start(points.X[i], points.Y[i], points.VX[i], points.VY[i], f.dt, points.Range[i])
		nearest, found := c.nearestContact(&s, held)
		points.X[i], points.Y[i], points.Range[i] = s.at(nearest.t)
		if found {
			w.collisions = append(w.collisions, collision{s.entity, s.step, s.shape, nearest})
		} else if points.Range[i] == 0 {
			w.spent = append(w.spent, held.projectileRow)
		}
	}
	b.collisions.end, b.spent.end = len(w.collisions), len(w.spent)
	f.batches[t.firstBatch+chunk] = b
}

// listCandidates reads the columns that the vector pass did not. Each read misses
// the cache, and in a loop this short the misses overlap.
func (w *flightWorker) listCandidates(t *flyingTable, first int, rows []int32) []candidate {
	entities, owners := t.Entities(), t.owner
	candidates := w.candidates[:len(rows)]
	for i := range candidates {
		row := first + int(rows[i])
		candidates[i] = candidate{projectileRow{row, entities[row]}, owners.At(row)}
	}
	return candidates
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

// nearestContact returns what a candidate's step reaches first, or else the step's end.
func (c *combat) nearestContact(s *shot, held candidate) (nearest contact, found bool) {
	t, row := &c.flight.table, held.row
	near := c.flight.mask.Near(s.x, s.y, s.dx, s.dy, s.length, t.half)
	if near == spatial.None {
		return contact{t: 1}, false
	}
	s.entity = held.entity
	s.shape = t.shapes.at(row)
	s.kept = t.kept.At(row) == 1
	if near != spatial.Several {
		nearest.t, found = s.reach(c.index.body(near))
		if !found {
			return contact{t: 1}, false
		}
	}
	s.hasVictims = t.victims.At(row) > 0
	c.takeSide(s, sideFrom(held.owner, t.team.At(row)))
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
