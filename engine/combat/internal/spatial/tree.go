package spatial

import "math"

const (
	fanout = 8
	// sag is how much looser than new a tree may get before it is packed again.
	sag = 1.3
)

// node is the boxes of eight children, laid out to be tested at once. The
// assembly knows its layout.
type node struct {
	minX, minY, maxX, maxY [fanout]float64
	layers                 [fanout]uint64 // 0 for no child
	first                  [fanout]int32  // the lowest item under each child
}

// Tree is a hierarchy of boxes. It has no cell size, so crowds, giants and
// far-off items cost about what others do. Items are known by their numbers.
// Searches may run at the same time as each other.
type Tree struct {
	// levels[0] holds the items, eight to a node; the last level is the root.
	levels [][]node
	nodes  []node
	// order is the items as the leaves hold them, and places is its inverse.
	order, places []int32
	centres       []centre
	first         int32
	packedGirth   float64
}

// Update replaces the items, numbering them from first. It is cheapest when each
// is near where it was.
func (t *Tree) Update(items []Item, first int) {
	t.first = int32(first)
	if len(items) == len(t.order) && t.fit(items) <= t.packedGirth*sag {
		return
	}
	t.pack(items)
	t.packedGirth = t.fit(items)
}

// Move changes one item. Searches slow down as moves add up, until the next Update.
func (t *Tree) Move(index int, item Item) {
	at := int(t.places[int32(index)-t.first])
	t.levels[0][at/fanout].set(at%fanout, &item, int32(index))
	for level := 1; level < len(t.levels); level++ {
		at /= fanout
		t.levels[level][at/fanout].enclose(at%fanout, &t.levels[level-1][at])
	}
}

// fit shrinks each node round its children, and returns a measure of how far
// apart the items in each leaf are.
func (t *Tree) fit(items []Item) (girth float64) {
	for at, index := range t.order {
		t.levels[0][at/fanout].set(at%fanout, &items[index], t.first+index)
	}
	for level := 1; level < len(t.levels); level++ {
		for at := range t.levels[level-1] {
			parent, i := &t.levels[level][at/fanout], at%fanout
			parent.enclose(i, &t.levels[level-1][at])
			// Taking roots keeps one giant or stray from hiding what happens to the rest.
			if level == 1 && parent.layers[i] != 0 {
				girth += math.Sqrt(math.Sqrt(parent.maxX[i] - parent.minX[i] + parent.maxY[i] - parent.minY[i]))
			}
		}
	}
	return girth * girth * girth * girth
}

var absent = Item{Box: Box{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}}

func (n *node) set(i int, item *Item, index int32) {
	if !item.valid() {
		item = &absent
	}
	n.minX[i], n.minY[i], n.maxX[i], n.maxY[i] = item.MinX, item.MinY, item.MaxX, item.MaxY
	n.layers[i], n.first[i] = item.Layers, index
}

func (n *node) enclose(i int, child *node) {
	n.minX[i], n.minY[i] = least(&child.minX), least(&child.minY)
	n.maxX[i], n.maxY[i] = greatest(&child.maxX), greatest(&child.maxY)
	l := &child.layers
	n.layers[i], n.first[i] = l[0]|l[1]|l[2]|l[3]|l[4]|l[5]|l[6]|l[7], least(&child.first)
}

func least[T float64 | int32](v *[fanout]T) T {
	return min(min(v[0], v[1], v[2], v[3]), min(v[4], v[5], v[6], v[7]))
}

func greatest(v *[fanout]float64) float64 {
	return -min(min(-v[0], -v[1], -v[2], -v[3]), min(-v[4], -v[5], -v[6], -v[7]))
}
