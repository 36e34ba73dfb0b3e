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

// pack builds the tree afresh, with neighbours sharing nodes and the nodes full.
func (t *Tree) pack(items []Item) {
	t.centres = t.centres[:0]
	t.places = reuse.Resized(t.places, len(items))
	for i := range items {
		t.places[i] = nowhere
		if item := &items[i]; item.present() {
			t.centres = append(t.centres, centre{sortable(item.MinX + item.MaxX), sortable(item.MinY + item.MaxY), int32(i)})
		}
	}
	divide(t.centres)

	t.nodes, t.freeNodes = t.nodes[:0], t.freeNodes[:0]
	t.root = t.newNode(true)
	for i, c := range t.centres {
		if i > 0 && i%fanout == 0 {
			t.newNode(true)
		}
		t.attach(int32(i/fanout), int32(i%fanout), &branch{Item: items[c.index], lowest: c.index})
	}
	for len(t.nodes)-int(t.root) > 1 {
		t.root = t.addLevel(t.root)
	}
	var total tally
	t.fit(t.root, &total)
	t.packedSize = total.typicalSize()
}

// addLevel gives parents to the nodes from first on, and returns the first parent.
// Their boxes are left for fit.
func (t *Tree) addLevel(first int32) int32 {
	end := int32(len(t.nodes))
	for i := range end - first {
		if i%fanout == 0 {
			t.newNode(false)
		}
		t.attach(end+i/fanout, i%fanout, &branch{node: first + i})
	}
	return end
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
		low.x, high.x = min(low.x, c.x), max(high.x, c.x)
		low.y, high.y = min(low.y, c.y), max(high.y, c.y)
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

// gatherBelow moves the centres that are below a pivot to the front, and counts them.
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
