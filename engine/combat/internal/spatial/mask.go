package spatial

import "math"

const (
	// Adding rounder leaves the nearest whole number in a float's low bits, as
	// long as that is within farthestCell of zero.
	rounder      = 1<<52 + 1<<51
	farthestCell = 1 << 50

	blockCells = 4 // along each side
	// shared is the occupant of a block that has several, or one whose number is too high.
	shared = math.MaxUint16
)

// Mask has a bit for each cell of the plane, set if the cell is within the mask's
// reach of any item. It is a square tile that repeats for ever, so a far-off item
// can make a false alarm but is never missed. The zero Mask rules nothing out.
// The assembly knows its layout.
type Mask struct {
	words []uint64
	// halfScale is half the cells per unit: a power of two, so multiplying is exact.
	halfScale float64
	wrap      uint64 // cells per side, less one
	shift     uint64 // log2 of cells per side

	// occupants has, for each block of cells, 1 + the number of the only item near
	// it, or 0, or shared.
	occupants []uint16
	reach     float64
	usable    bool
	painter
}

// Disable makes the mask rule nothing out until it is painted.
func (m *Mask) Disable() { m.usable = false }

// What [Mask.Near] returns in place of an item.
const (
	None    = -1
	Several = -2
)

// Near returns the number of the only item that a step of this length could touch,
// though its point extends by half on every side, or else None or Several.
func (m *Mask) Near(x, y, dx, dy, length, half float64) (number int) {
	if !(length <= m.longestStep(half)) {
		return Several
	}
	column, row := m.middle(x, y, dx, dy)
	if !m.covers(column, row) {
		return None
	}
	switch occupant := m.occupants[m.block(column/blockCells, row/blockCells)]; {
	case occupant == shared:
		return Several
	case m.clears(occupant, x, y, dx, dy, half):
		return None
	default:
		return int(occupant) - 1
	}
}

// longestStep is the longest whose point stays within reach of the step's middle.
// It is negative if there is none.
func (m *Mask) longestStep(half float64) float64 {
	if !m.usable {
		return -1
	}
	return 2 * (m.reach - half)
}

// clears says whether a step is sure to miss the occupant of its block, which may
// have moved or gone since it was painted.
func (m *Mask) clears(occupant uint16, x, y, dx, dy, half float64) bool {
	if occupant == 0 || occupant == shared {
		return occupant == 0
	}
	number, set := int(occupant)-1, &m.moving.ItemSet
	for i := 0; uint(number-set.First) >= uint(len(set.Items)); i++ {
		set = &m.still[i].ItemSet
	}
	item := &set.Items[number-set.First]
	if item.Layers&set.Layers == 0 {
		return true
	}
	// Each gap is twice the space between the item and the box round the step.
	gapX := math.Abs(x+dx+x-item.MinX-item.MaxX) - (item.MaxX - item.MinX + math.Abs(dx))
	gapY := math.Abs(y+dy+y-item.MinY-item.MaxY) - (item.MaxY - item.MinY + math.Abs(dy))
	return -min(-gapX, -gapY) > float64((half+slack(math.Abs(x)+math.Abs(y)+half))*2.01)
}

// cell numbers a column or a row. Only its low bits and its differences mean anything.
func cell(scaled float64) uint64 { return math.Float64bits(scaled + rounder) }

// middle returns the cell at the middle of a step.
func (m *Mask) middle(x, y, dx, dy float64) (column, row uint64) {
	return cell(float64((x + dx + x) * m.halfScale)), cell(float64((y + dy + y) * m.halfScale))
}

func (m *Mask) covers(column, row uint64) bool {
	at := row&m.wrap<<(m.shift%64) | column&m.wrap
	return m.words[at/64]>>(at%64)&1 != 0
}

// block returns a block's place in occupants.
func (m *Mask) block(column, row uint64) uint64 {
	wrap := m.wrap / blockCells
	return row&wrap<<(m.shift%64)/blockCells | column&wrap
}
