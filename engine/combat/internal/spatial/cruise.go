package spatial

import "math"

// Spent is the range below which a point has none left. It keeps rounding from
// granting one more step.
const Spent = 1e-7

// Flock is columns of moving points, all of one length. The assembly knows its layout.
type Flock struct{ X, Y, VX, VY, Range []float64 }

// Step returns the move that [Mask.Cruise] makes, to the same bits.
func Step(vx, vy, dt float64) (dx, dy, length float64) {
	dx, dy = float64(vx*dt), float64(vy*dt)
	return dx, dy, math.Sqrt(Square(dx, dy))
}

// Cruise moves each point that can take a whole step, has range left after it,
// and comes near no item though it extends by half on every side. It leaves the
// others as they are, and sets their bits in held.
func (m *Mask) Cruise(f *Flock, dt, half float64, held []uint64) {
	longest := 2 * (m.reach - half)
	if !(longest >= 0) {
		for word := 0; word*64 < len(f.X); word++ {
			held[word] = ^uint64(0) >> max(word*64+64-len(f.X), 0)
		}
		return
	}
	m.cruisePortable(f, m.cruiseVector(f, dt, longest, held), dt, longest, held)
}

// What [Mask.Near] returns in place of an item.
const (
	None    = -1
	Several = -2
)

// Near returns the only item that a step of this length could touch, though its
// point extends by half on every side, or else None or Several.
func (m *Mask) Near(x, y, dx, dy, length, half float64) (item int) {
	if !(length <= 2*(m.reach-half)) {
		return Several
	}
	column, row := m.middle(x, y, dx, dy)
	if !m.covers(column, row) {
		return None
	}
	if tenant := m.tenants[m.block(column/blockCells, row/blockCells)]; tenant != shared {
		return int(tenant) - 1
	}
	return Several
}

// cruisePortable starts at row first, which is a multiple of 64.
func (m *Mask) cruisePortable(f *Flock, first int, dt, longest float64, held []uint64) {
	count := len(f.X)
	xs, ys, vxs, vys, ranges := f.X, f.Y[:count], f.VX[:count], f.VY[:count], f.Range[:count]
	clear(held[first/64 : (count+63)/64])
	for i := uint(first); i < uint(count); i++ {
		dx, dy, length := Step(vxs[i], vys[i], dt)
		x, y, left := xs[i], ys[i], ranges[i]-length
		if left > Spent && length <= longest && !m.covers(m.middle(x, y, dx, dy)) {
			xs[i], ys[i], ranges[i] = x+dx, y+dy, left
		} else {
			held[i/64] |= 1 << (i % 64)
		}
	}
}
