package spatial

import (
	"math"
	"math/bits"
)

// Spent is the range below which a point has none left. It keeps rounding from
// granting one more step.
const Spent = 1e-7

// Points is columns of moving points, all of one length. The assembly knows its layout.
type Points struct{ X, Y, VX, VY, Range []float64 }

// Step returns the move that [Mask.Advance] makes, to the same bits.
func Step(vx, vy, dt float64) (dx, dy, length float64) {
	dx, dy = float64(vx*dt), float64(vy*dt)
	return dx, dy, math.Sqrt(Square(dx, dy))
}

// Advance moves each point that can take a whole step, has range left after it,
// and comes near no item though it extends by half on every side. It leaves the
// others as they are, and sets their bits in held.
func (m *Mask) Advance(f *Points, dt, half float64, held []uint64) {
	longest := m.longestStep(half)
	if !(longest >= 0) {
		for word := 0; word*64 < len(f.X); word++ {
			held[word] = ^uint64(0) >> max(word*64+64-len(f.X), 0)
		}
		return
	}
	done := m.advanceVector(f, dt, longest, held)
	m.advancePortable(f, done, dt, longest, held)
	m.release(f, dt, half, held[:(len(f.X)+63)/64])
}

// release moves the held points that a closer look clears. They are most of them,
// as a painted cell reaches well beyond its item.
func (m *Mask) release(f *Points, dt, half float64, held []uint64) {
	for word := range held {
		for rest := held[word]; rest != 0; rest &= rest - 1 {
			i := word*64 + bits.TrailingZeros64(rest)
			dx, dy, length := Step(f.VX[i], f.VY[i], dt)
			x, y := f.X[i], f.Y[i]
			if left := f.Range[i] - length; left > Spent && m.Near(x, y, dx, dy, length, half) == None {
				f.X[i], f.Y[i] = x+dx, y+dy
				f.Range[i] = left
				held[word] &^= rest & -rest
			}
		}
	}
}

// advancePortable starts at row first, which is a multiple of 64.
func (m *Mask) advancePortable(f *Points, first int, dt, longest float64, held []uint64) {
	count := len(f.X)
	xs, ys, vxs, vys, ranges := f.X, f.Y[:count], f.VX[:count], f.VY[:count], f.Range[:count]
	clear(held[first/64 : (count+63)/64])
	for i := uint(first); i < uint(count); i++ {
		dx, dy, length := Step(vxs[i], vys[i], dt)
		x, y, left := xs[i], ys[i], ranges[i]-length
		if left > Spent && length <= longest && !m.covers(m.middle(x, y, dx, dy)) {
			xs[i], ys[i] = x+dx, y+dy
			ranges[i] = left
		} else {
			held[i/64] |= 1 << (i % 64)
		}
	}
}
