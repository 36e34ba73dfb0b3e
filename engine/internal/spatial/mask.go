package spatial

import (
	"math"
	"math/bits"
)

const (
	// Adding rounder leaves the nearest whole number in a float's low bits, as
	// long as that is within farthestCell of zero.
	rounder      = 1<<52 + 1<<51
	farthestCell = 1 << 50

	cellsPerItem = 512
	// strokesPerItem bounds the time spent painting.
	strokesPerItem = 64
)

// Mask has a bit for each cell of the plane, set if the cell is within the
// mask's reach of any item. It is a square tile that repeats for ever. The
// assembly knows its layout.
type Mask struct {
	words []uint64
	scale float64 // cells per unit: a power of two, so multiplying is exact
	wrap  uint64  // cells per side, less one
	shift uint64  // log2 of cells per side

	reach  float64
	layers uint64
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
	m.shift = uint64(min(max(bits.Len(uint(c.count*cellsPerItem)+1), 16), 24)+1) / 2
	m.wrap = 1<<m.shift - 1
	m.words = resized(m.words, 1<<(2*m.shift)/64)
	clear(m.words)
	// A typical item comes out four to eight cells across.
	_, exponent := math.Frexp(c.typicalSize + 2*reach)
	m.scale = math.Ldexp(8, -exponent)

	budget := len(m.words) + c.count*strokesPerItem
	for i := range items {
		if item := &items[i]; item.Layers&layers != 0 && item.valid() && !m.paintBox(&item.Box, &budget) {
			m.Forget()
			return
		}
	}
}

// paintBox is false if the box is too far off, or the budget is spent.
func (m *Mask) paintBox(b *Box, budget *int) bool {
	left, right := (b.MinX-m.reach)*m.scale, (b.MaxX+m.reach)*m.scale
	top, bottom := (b.MinY-m.reach)*m.scale, (b.MaxY+m.reach)*m.scale
	if !(left > -farthestCell && top > -farthestCell && right < farthestCell && bottom < farthestCell) {
		return false
	}
	column, firstRow := cell(left), cell(top)
	columns, rows := min(cell(right)-column, m.wrap)+1, min(cell(bottom)-firstRow, m.wrap)+1
	words, wrap, shift := m.words, m.wrap, m.shift%64
	for columns > 0 {
		width := min(columns, 64-column%64)
		stroke := ^uint64(0) >> ((64 - width) % 64) << (column % 64)
		for row := firstRow; row < firstRow+rows; row++ {
			words[(row&wrap<<shift|column&wrap)/64] |= stroke
		}
		column, columns, *budget = column+width, columns-width, *budget-int(rows)
	}
	return *budget >= 0
}

func cell(scaled float64) uint64 { return math.Float64bits(scaled + rounder) }

func (m *Mask) covers(x, y float64) bool {
	at := cell(y*m.scale)&m.wrap<<(m.shift%64) | cell(x*m.scale)&m.wrap
	return m.words[at/64]>>(at%64)&1 != 0
}

// census is what a mask is tuned by.
type census struct {
	count       int
	typicalSize float64
	fieldArea   float64
}

// takeCensus measures a sample of the items.
func takeCensus(items []Item, layers uint64) (c census) {
	field, stride, sampled, exponents := absent.Box, 1+len(items)/64, 0, 0
	for i := range items {
		if items[i].Layers&layers == 0 {
			continue
		}
		if b := &items[i].Box; c.count == sampled*stride && b.valid() {
			field = Box{min(field.MinX, b.MinX), min(field.MinY, b.MinY), max(field.MaxX, b.MaxX), max(field.MaxY, b.MaxY)}
			_, exponent := math.Frexp(b.MaxX - b.MinX + b.MaxY - b.MinY)
			sampled, exponents = sampled+1, exponents+max(exponent, -8)
		}
		c.count++
	}
	if sampled > 0 {
		c.typicalSize = math.Exp2(float64(exponents)/float64(sampled) - 1.5)
		c.fieldArea = (field.MaxX - field.MinX) * (field.MaxY - field.MinY)
	}
	return c
}

// bestReach weighs the points that a short reach cannot clear against those
// that a long one puts near an item.
func (c *census) bestReach(reaches []float64) (best float64) {
	mostCleared := -1.0
	for i, reach := range reaches {
		size := c.typicalSize + 2*reach
		cleared := float64(i+1) / (1 + float64(c.count)*size*size/max(c.fieldArea, 1))
		if cleared > mostCleared {
			best, mostCleared = reach, cleared
		}
	}
	return best
}
