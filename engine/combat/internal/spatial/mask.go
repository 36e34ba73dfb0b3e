package spatial

import (
	"math"

	"github.com/umg/umg/engine/combat/internal/reuse"
)

const (
	// Adding rounder leaves the nearest whole number in a float's low bits, as
	// long as that is within farthestCell of zero.
	rounder      = 1<<52 + 1<<51
	farthestCell = 1 << 50

	cellsPerItem = 512
	blockCells   = 4 // along each side
	shared       = math.MaxUint16
	// strokesPerItem bounds the time spent painting.
	strokesPerItem = 64
)

// Mask has a bit for each cell of the plane, set if the cell is within the
// mask's reach of any item. It is a square tile that repeats for ever. The
// assembly knows its layout.
type Mask struct {
	words []uint64
	// halfScale is half the cells per unit: a power of two, so multiplying is exact.
	halfScale float64
	wrap      uint64 // cells per side, less one
	shift     uint64 // log2 of cells per side

	// tenants has, for each block of cells, 1 + the only item near it, or 0, or shared.
	tenants []uint16
	reach   float64
	layers  uint64
}

// Forget makes the mask clear nothing. Call it first, and whenever the items change.
func (m *Mask) Forget() { m.reach = -1 }

// Paint prepares the mask for the items on some layers, unless it is near
// enough already. Reaches is a sorted sample of how far the points to be tested
// extend from the middles of their steps.
func (m *Mask) Paint(items []Item, layers uint64, reaches []float64) {
	c := takeCensus(items, layers)
	reach := c.bestReach(reaches) * 1.01
	if layers == m.layers && reach <= m.reach && m.reach <= 2*reach {
		return
	}
	m.layers, m.reach = layers, reach
	m.size(&c)

	budget := 4*len(m.tenants) + c.count*strokesPerItem
	for i := range items {
		if item := &items[i]; item.Layers&layers != 0 && item.valid() && !m.paintBox(&item.Box, uint16(min(i+1, shared)), &budget) {
			m.Forget()
			return
		}
	}
}

// size picks the cells and the tile, and clears them.
func (m *Mask) size(c *census) {
	// A typical item comes out four to eight cells across.
	_, exponent := math.Frexp(c.typicalSize + 2*m.reach)
	m.halfScale = math.Ldexp(4, -exponent)
	// The tile covers the field, unless the items are so sparse that it can repeat.
	side := min(math.Sqrt(float64(c.count*cellsPerItem)), max(c.fieldW, c.fieldH)*2*m.halfScale)
	_, exponent = math.Frexp(side)
	m.shift = uint64(min(max(exponent, 8), 12))
	m.wrap = 1<<m.shift - 1
	cells := 1 << (2 * m.shift)
	m.words, m.tenants = reuse.Resized(m.words, cells/64), reuse.Resized(m.tenants, cells/(blockCells*blockCells))
	clear(m.words)
	clear(m.tenants)
}

// paintBox is false if the box is too far off, or the budget is spent.
func (m *Mask) paintBox(b *Box, tenant uint16, budget *int) bool {
	scale := 2 * m.halfScale
	left, right := (b.MinX-m.reach)*scale, (b.MaxX+m.reach)*scale
	top, bottom := (b.MinY-m.reach)*scale, (b.MaxY+m.reach)*scale
	if !(left > -farthestCell && top > -farthestCell && right < farthestCell && bottom < farthestCell) {
		return false
	}
	*budget -= m.paintCells(cell(left), cell(right), cell(top), cell(bottom))
	*budget -= m.paintBlocks(cell(left)/blockCells, cell(right)/blockCells, cell(top)/blockCells, cell(bottom)/blockCells, tenant)
	return *budget >= 0
}

func (m *Mask) paintCells(left, right, top, bottom uint64) (strokes int) {
	words, wrap, shift := m.words, m.wrap, m.shift%64
	right, bottom = min(right, left+wrap), min(bottom, top+wrap)
	for left <= right {
		width := min(right+1-left, 64-left%64)
		stroke := ^uint64(0) >> ((64 - width) % 64) << (left % 64)
		for row := top; row <= bottom; row++ {
			words[(row&wrap<<shift|left&wrap)/64] |= stroke
		}
		left, strokes = left+width, strokes+int(bottom-top+1)
	}
	return strokes
}

func (m *Mask) paintBlocks(left, right, top, bottom uint64, tenant uint16) (strokes int) {
	right, bottom = min(right, left+m.wrap/blockCells), min(bottom, top+m.wrap/blockCells)
	for row := top; row <= bottom; row++ {
		for column := left; column <= right; column++ {
			block, mark := &m.tenants[m.block(column, row)], tenant
			if *block != 0 {
				mark = shared
			}
			*block = mark
		}
	}
	return int((right - left + 1) * (bottom - top + 1))
}

// cell numbers a column or a row. Only its low bits and its differences mean anything.
func cell(scaled float64) uint64 { return math.Float64bits(scaled + rounder) }

// middle returns the cell at the middle of a step.
func (m *Mask) middle(x, y, dx, dy float64) (column, row uint64) {
	return cell((x + dx + x) * m.halfScale), cell((y + dy + y) * m.halfScale)
}

func (m *Mask) covers(column, row uint64) bool {
	at := row&m.wrap<<(m.shift%64) | column&m.wrap
	return m.words[at/64]>>(at%64)&1 != 0
}

// block returns a block's place in tenants.
func (m *Mask) block(column, row uint64) uint64 {
	wrap := m.wrap / blockCells
	return row&wrap<<(m.shift%64)/blockCells | column&wrap
}
