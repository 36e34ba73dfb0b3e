package spatial

import (
	"math"

	"github.com/umg/umg/engine/combat/internal/reuse"
)

// centre is an item's place for sorting. Its coordinates are integers that sort
// as the floats do, which lets the loops below run without branches.
type centre struct {
	x, y  int64
	index int32
}

func (c centre) along(vertical bool) int64 {
	if vertical {
		return c.y
	}
	return c.x
}

// pack orders the items so that neighbours share nodes, and lays the nodes out.
func (t *Tree) pack(items []Item) {
	t.centres = t.centres[:0]
	for i := range items {
		b := &items[i].Box
		t.centres = append(t.centres, centre{sortable(b.MinX + b.MaxX), sortable(b.MinY + b.MaxY), int32(i)})
	}
	divide(t.centres)
	t.order, t.places = reuse.Resized(t.order, len(items)), reuse.Resized(t.places, len(items))
	for at, c := range t.centres {
		t.order[at], t.places[c.index] = c.index, int32(at)
	}
	t.layOut(len(items))
}

func (t *Tree) layOut(count int) {
	t.levels, t.nodes = t.levels[:0], reuse.Resized(t.nodes, count/(fanout-1)+fanout+1)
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
		partition(centres, cut, taller(centres))
		divide(centres[:cut])
		centres = centres[cut:]
	}
}

// taller judges from a sample whether the centres spread further along y than x.
func taller(centres []centre) bool {
	low, high := centres[0], centres[0]
	for i := 1; i < len(centres); i += 1 + len(centres)/32 {
		c := centres[i]
		low.x, low.y, high.x, high.y = min(low.x, c.x), min(low.y, c.y), max(high.x, c.x), max(high.y, c.y)
	}
	return unsortable(high.y)-unsortable(low.y) > unsortable(high.x)-unsortable(low.x)
}

// partition moves the lowest centres along an axis in front of cut.
func partition(centres []centre, cut int, vertical bool) {
	for round := 1; cut > 0 && cut < len(centres); round++ {
		// Scattering the choice of pivot keeps sorted input from being slow.
		scattered := uint64(uint32(round*len(centres)) * 2654435761)
		pivot := centres[scattered*uint64(len(centres))>>32].along(vertical)
		below := gatherBelow(centres, vertical, pivot)
		if below > cut {
			centres = centres[:below]
			continue
		}
		if below == 0 { // the pivot is the lowest, so its equals are in their place
			below = gatherBelow(centres, vertical, pivot+1)
		}
		centres, cut = centres[below:], cut-below
	}
}

func gatherBelow(centres []centre, vertical bool, pivot int64) (count int) {
	for i, c := range centres {
		centres[i], centres[count] = centres[count], c
		step := 0
		if c.along(vertical) < pivot {
			step = 1
		}
		count += step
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
