package spatial

import (
	"math"

	"github.com/umg/umg/engine/combat/internal/reuse"
)

const (
	fanout = 8
	// maxLoosening is how much larger than new a tree's leaves may get before it is packed again.
	maxLoosening = 1.3
	// vacant is a child's lowest item if there is no such child.
	vacant = math.MaxInt32
	// nowhere is the place of an item that is not in the tree, and of the root.
	nowhere = -1
)

// node is the boxes of eight children, laid out to be tested at once. The
// assembly knows its layout.
type node struct {
	minX, minY, maxX, maxY [fanout]float64
	layers                 [fanout]uint64 // 0 for no child
	lowest                 [fanout]int32  // the lowest item under each child; in a leaf, the item
	child                  [fanout]int32  // into Tree.nodes; unused in a leaf
	place                  int32          // in its parent
	leaf                   bool
}

// Tree is an R-tree of numbered boxes. It has no cell size, so crowds, giants and
// far-off items cost about what others do. Searches may run at the same time.
//
// Every leaf is at one depth, and each child's box, layers and lowest item cover
// exactly what is under it. A place is a node's index times fanout, plus a child's.
type Tree struct {
	nodes     []node
	freeNodes []int32
	root      int32
	places    []int32 // by item

	packedSize float64 // the typical leaf's, when the tree was packed
	centres    []centre
	strays     []int32
}

// Update replaces all the items. It is cheapest when most are near where they were.
func (t *Tree) Update(items []Item) {
	if len(t.nodes) == 0 || len(items) != len(t.places) || !t.refill(items) {
		t.pack(items)
		return
	}
	var total tally
	t.fit(t.root, &total)
	if total.typicalSize() > t.packedSize*maxLoosening || total.leaves > 1+2*total.items/fanout {
		t.pack(items)
		return
	}
	for _, index := range t.strays {
		t.Set(int(index), &items[index])
	}
}

// refill writes each item in the leaf that it had, and lists those that do not
// belong there. It gives up if they are many, when packing is cheaper.
func (t *Tree) refill(items []Item) bool {
	t.strays = t.strays[:0]
	for index, place := range t.places {
		switch item := &items[index]; {
		case place == nowhere && !item.present():
		case place != nowhere && item.present() && t.suits(place, &item.Box):
			t.nodes[place/fanout].set(place%fanout, item, int32(index))
		case len(t.strays) > len(items)/8:
			return false
		default:
			t.strays = append(t.strays, int32(index))
		}
	}
	return true
}

// suits says whether a box is near enough to the leaf that has this place to stay in it.
func (t *Tree) suits(place int32, b *Box) bool {
	above := t.nodes[place/fanout].place
	if above == nowhere {
		return true
	}
	leaf := t.nodes[above/fanout].box(above % fanout)
	margin := float64(leaf.halfPerimeter() / 4)
	return b.MinX <= leaf.MaxX+margin && b.MaxX >= leaf.MinX-margin && b.MinY <= leaf.MaxY+margin && b.MaxY >= leaf.MinY-margin
}

// tally sums over leaves.
type tally struct {
	leaves, items int
	// sizes has fourth roots, which keep one giant from hiding what happens to the rest.
	sizes float64
}

func (t *tally) typicalSize() float64 {
	root := t.sizes / float64(max(t.leaves, 1))
	return root * root * root * root
}

// fit shrinks each node under this one round its children.
func (t *Tree) fit(at int32, total *tally) {
	n := &t.nodes[at]
	for i := range int32(fanout) {
		switch {
		case n.lowest[i] == vacant:
		case n.leaf:
			total.items++
		default:
			child := &t.nodes[n.child[i]]
			t.fit(n.child[i], total)
			n.enclose(i, child)
			if box := n.box(i); child.leaf {
				total.leaves++
				total.sizes += math.Sqrt(math.Sqrt(box.halfPerimeter()))
			}
		}
	}
}

// newNode returns one with no children. It may move the others.
func (t *Tree) newNode(leaf bool) (at int32) {
	if last := len(t.freeNodes) - 1; last >= 0 {
		at = t.freeNodes[last]
		t.freeNodes = t.freeNodes[:last]
	} else {
		at = int32(len(t.nodes))
		t.nodes = reuse.Resized(t.nodes, len(t.nodes)+1)
	}
	t.nodes[at] = emptyNode
	t.nodes[at].leaf = leaf
	return at
}

var (
	absent    = Item{Box: Box{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}}
	emptyNode = func() node {
		n := node{place: nowhere}
		for i := range int32(fanout) {
			n.set(i, &absent, vacant)
		}
		return n
	}()
)

func (n *node) box(i int32) Box { return Box{n.minX[i], n.minY[i], n.maxX[i], n.maxY[i]} }

func (n *node) set(i int32, item *Item, lowest int32) {
	n.minX[i], n.maxX[i] = item.MinX, item.MaxX
	n.minY[i], n.maxY[i] = item.MinY, item.MaxY
	n.layers[i] = item.Layers
	n.lowest[i] = lowest
}

// enclose makes one child's box, layers and lowest item cover a node's.
func (n *node) enclose(i int32, child *node) {
	n.minX[i], n.minY[i] = least(&child.minX), least(&child.minY)
	n.maxX[i], n.maxY[i] = greatest(&child.maxX), greatest(&child.maxY)
	l := &child.layers
	n.layers[i] = l[0] | l[1] | l[2] | l[3] | l[4] | l[5] | l[6] | l[7]
	n.lowest[i] = least(&child.lowest)
}

func least[T float64 | int32](v *[fanout]T) T {
	return min(min(v[0], v[1], v[2], v[3]), min(v[4], v[5], v[6], v[7]))
}

// greatest negates, because Go's min is quicker than its max on amd64.
func greatest(v *[fanout]float64) float64 {
	return -min(min(-v[0], -v[1], -v[2], -v[3]), min(-v[4], -v[5], -v[6], -v[7]))
}
