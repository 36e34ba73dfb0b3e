package spatial

import (
	"math"
	"slices"
)

// centre is an item's place for sorting. Its coordinates are integers that sort
// as the floats do, which lets the loops below run without branches.
type centre struct {
	along [2]int64
	index int32
}

// pack orders the items so that neighbours share nodes, and lays the nodes out.
func (t *Tree) pack(items []Item) {
	t.centres = t.centres[:0]
	for i := range items {
		b := &items[i].Box
		t.centres = append(t.centres, centre{[2]int64{sortable(b.MinX + b.MaxX), sortable(b.MinY + b.MaxY)}, int32(i)})
	}
	divide(t.centres)
	t.order, t.places = resized(t.order, len(items)), resized(t.places, len(items))
	for at, c := range t.centres {
		t.order[at], t.places[c.index] = c.index, int32(at)
	}
	t.layOut(len(items))
}

func (t *Tree) layOut(count int) {
	t.levels, t.nodes = t.levels[:0], resized(t.nodes, count/(fanout-1)+fanout+1)
	for free := t.nodes; count > 1 || count == 1 && len(t.levels) == 0; {
		count = (count + fanout - 1) / fanout
		t.levels, free = append(t.levels, free[:count]), free[count:]
		for i := range fanout {
			t.levels[len(t.levels)-1][count-1].set(i, &absent, math.MaxInt32)
		}
	}
}

// divide halves the centres across their longer side, again and again, always
// between whole nodes.
func divide(centres []centre) {
	for len(centres) > fanout {
		child := fanout
		for child*fanout < len(centres) {
			child *= fanout
		}
		cut := (len(centres) + child - 1) / child / 2 * child
		partition(centres, cut, longerAxis(centres))
		divide(centres[:cut])
		centres = centres[cut:]
	}
}

// longerAxis judges from a sample.
func longerAxis(centres []centre) int {
	low, high := centres[0].along, centres[0].along
	for i := 1; i < len(centres); i += 1 + len(centres)/32 {
		x, y := centres[i].along[0], centres[i].along[1]
		low[0], low[1], high[0], high[1] = min(low[0], x), min(low[1], y), max(high[0], x), max(high[1], y)
	}
	if unsortable(high[1])-unsortable(low[1]) > unsortable(high[0])-unsortable(low[0]) {
		return 1
	}
	return 0
}

// partition moves the lowest centres along an axis in front of cut.
func partition(centres []centre, cut, axis int) {
	for round := 1; cut > 0 && cut < len(centres); round++ {
		// Scattering the choice of pivot keeps sorted input from being slow.
		pivot := centres[uint64(uint32(round*len(centres))*2654435761)*uint64(len(centres))>>32].along[axis]
		below := gatherBelow(centres, axis, pivot)
		if below == 0 {
			// The pivot is the lowest, so its equals are in their place.
			below = gatherBelow(centres, axis, pivot+1)
			centres, cut = centres[below:], cut-below
		} else if below > cut {
			centres = centres[:below]
		} else {
			centres, cut = centres[below:], cut-below
		}
	}
}

func gatherBelow(centres []centre, axis int, pivot int64) (count int) {
	for i := range centres {
		c := centres[i]
		centres[i], centres[count] = centres[count], c
		if c.along[axis&1] < pivot {
			count++
		}
	}
	return count
}

func sortable(x float64) int64 {
	if math.IsNaN(x) {
		return 0
	}
	bits := int64(math.Float64bits(x))
	return bits ^ bits>>63&math.MaxInt64
}

func unsortable(bits int64) float64 {
	return math.Float64frombits(uint64(bits ^ bits>>63&math.MaxInt64))
}

func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }
