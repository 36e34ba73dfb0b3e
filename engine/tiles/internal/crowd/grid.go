package crowd

import (
	"math"
	"math/bits"
	"slices"
)

// grid has no edges, as its cells wrap round a table. Bodies from far apart may share one.
type grid struct {
	// density is the cells in a unit of length.
	density       float64
	columns, mask int
	// starts[cell] is where a cell's members begin.
	starts  []int32
	cells   []int32
	members []member
}

type member struct {
	x, y, radius float64
	body, cell   int32
}

func (m *member) overlaps(other *member) bool {
	reach := m.radius + other.radius
	return square(m.x-other.x, m.y-other.y) < reach*reach
}

func (g *grid) cell(x, y float64) int {
	column, row := float64(x*g.density), float64(y*g.density)
	if !(math.Abs(column)+math.Abs(row) < 1<<30) {
		return 0
	}
	// Truncation floors once the numbers are positive.
	return int((int64(row+1<<30)*int64(g.columns) + int64(column+1<<30)) & int64(g.mask))
}

// run returns the members of so many cells in a row, as far as the table's end, and
// how many of the cells are left over, which are at its start.
func (g *grid) run(first, count int) (members []member, over int) {
	first &= g.mask
	end := min(first+count, g.mask+1)
	return g.members[g.starts[first]:g.starts[end]], first + count - end
}

func (g *grid) sort(bodies []Body, chosen []int32, largest float64) {
	order := max(bits.Len(uint(len(chosen)))+1, 10)
	g.density = 0.5 / largest
	g.mask = 1<<order - 1
	g.columns = 1<<(order/2) + 7
	g.starts = append(g.starts[:0], make([]int32, g.mask+3)...)
	g.cells = g.cells[:0]
	for _, i := range chosen {
		cell := g.cell(bodies[i].X, bodies[i].Y)
		g.cells = append(g.cells, int32(cell))
		g.starts[cell+2]++
	}
	total := int32(0)
	for cell, count := range g.starts {
		total += count
		g.starts[cell] = total
	}
	g.members = slices.Grow(g.members[:0], len(chosen))[:len(chosen)]
	for at, i := range chosen {
		b, cell := &bodies[i], g.cells[at]
		m := &g.members[g.starts[cell+1]] // field by field, as copying a new struct stalls
		m.x, m.y = b.X, b.Y
		m.radius = b.Radius
		m.body, m.cell = i, cell
		g.starts[cell+1]++
	}
}
