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

// MaxPoints is the most that one call of [Mask.Advance] may be given.
const MaxPoints = 2048

// Scratch is one worker's room for [Mask.Advance].
type Scratch struct {
	held      [MaxPoints / 64]uint64
	rows      [MaxPoints + 4]int32
	occupants [MaxPoints]uint16
}

// Step returns the move that [Mask.Advance] makes, to the same bits.
func Step(vx, vy, dt float64) (dx, dy, length float64) {
	dx, dy = float64(vx*dt), float64(vy*dt)
	return dx, dy, math.Sqrt(Square(dx, dy))
}

// Advance moves each point that can take a whole step, has range left after it,
// and comes near no item though it extends by half on every side. It leaves the
// others as they are, and returns their rows in order, in scratch.
func (m *Mask) Advance(f *Points, dt, half float64, scratch *Scratch) (held []int32) {
	count, longest := len(f.X), m.longestStep(half)
	if !(longest >= 0) {
		for i := range count {
			scratch.rows[i] = int32(i)
		}
		return scratch.rows[:count]
	}
	done := m.advanceVector(f, dt, longest, scratch.held[:])
	m.advancePortable(f, done, dt, longest, scratch.held[:])
	return m.release(f, dt, half, scratch.list(count), scratch)
}

// list turns the held bits into rows. It writes four for each word whatever it
// has, since a loop that ends at random costs more than the spare writes.
func (s *Scratch) list(count int) []int32 {
	listed := 0
	for word, held := range s.held[:(count+63)/64] {
		first, next := int32(word*64), listed
		listed += bits.OnesCount64(held)
		for {
			four := (*[4]int32)(s.rows[next:])
			four[0] = first + int32(bits.TrailingZeros64(held))
			held &= held - 1
			four[1] = first + int32(bits.TrailingZeros64(held))
			held &= held - 1
			four[2] = first + int32(bits.TrailingZeros64(held))
			held &= held - 1
			four[3] = first + int32(bits.TrailingZeros64(held))
			held &= held - 1
			next += 4
			if held == 0 {
				break
			}
		}
	}
	return s.rows[:listed]
}

// release moves the held points that a closer look clears, and returns the rest. It
// clears most, as a painted cell reaches well beyond its item. The occupants are
// read in a loop of their own, in which the cache misses overlap.
func (m *Mask) release(f *Points, dt, half float64, held []int32, scratch *Scratch) []int32 {
	count := len(f.X)
	xs, ys, vxs, vys, ranges := f.X, f.Y[:count], f.VX[:count], f.VY[:count], f.Range[:count]
	occupants := scratch.occupants[:len(held)]
	for k, i := range held {
		column, row := m.middle(xs[i], ys[i], float64(vxs[i]*dt), float64(vys[i]*dt))
		occupants[k] = m.occupants[m.block(column/blockCells, row/blockCells)]
	}
	longest, kept := m.longestStep(half), 0
	for k, i := range held {
		dx, dy, length := Step(vxs[i], vys[i], dt)
		x, y, left := xs[i], ys[i], ranges[i]-length
		if left > Spent && length <= longest && m.clears(occupants[k], x, y, dx, dy, half) {
			xs[i], ys[i] = x+dx, y+dy
			ranges[i] = left
		} else {
			held[kept] = i
			kept++
		}
	}
	return held[:kept]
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
