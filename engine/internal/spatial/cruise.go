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

// Clears says whether one step of this length is sure to come near no item,
// though its point extends by half on every side.
func (m *Mask) Clears(x, y, dx, dy, length, half float64) bool {
	return length <= 2*(m.reach-half) && !m.covers(x+dx*0.5, y+dy*0.5)
}

// cruisePortable starts at row first, which is a multiple of 64.
func (m *Mask) cruisePortable(f *Flock, first int, dt, longest float64, held []uint64) {
	count := len(f.X)
	xs, ys, vxs, vys, ranges := f.X, f.Y[:count], f.VX[:count], f.VY[:count], f.Range[:count]
	clear(held[first/64 : (count+63)/64])
	for i := uint(first); i < uint(count); i++ {
		dx, dy, length := Step(vxs[i], vys[i], dt)
		x, y, left := xs[i], ys[i], ranges[i]-length
		if left > Spent && length <= longest && !m.covers(x+dx*0.5, y+dy*0.5) {
			xs[i], ys[i], ranges[i] = x+dx, y+dy, left
		} else {
			held[i/64] |= 1 << (i % 64)
		}
	}
}
