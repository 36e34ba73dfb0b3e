package spatial

import (
	"cmp"
	"math"
	"slices"
)

// branch is a child that is on its way into a node: an item, or another node.
type branch struct {
	Item
	lowest, node int32
}

// Set moves, adds or removes one item, in time that grows with the tree's depth.
// Its number must be below the count that was last given to Update.
func (t *Tree) Set(index int, item *Item) {
	place := t.places[index]
	if place != nowhere && item.present() && t.suits(place, &item.Box) {
		t.nodes[place/fanout].set(place%fanout, item, int32(index))
		t.refit(place / fanout)
		return
	}
	if place != nowhere {
		t.places[index] = nowhere
		t.remove(place)
	}
	if item.present() {
		t.insert(t.bestLeaf(&item.Box), branch{Item: *item, lowest: int32(index)})
	}
}

// refit brings a node's ancestors up to date with it.
func (t *Tree) refit(at int32) {
	for n := &t.nodes[at]; n.place != nowhere; {
		parent := &t.nodes[n.place/fanout]
		parent.enclose(n.place%fanout, n)
		n = parent
	}
}

// remove empties a place, and frees each node that is left with no children.
func (t *Tree) remove(place int32) {
	at := place / fanout
	n := &t.nodes[at]
	n.set(place%fanout, &absent, vacant)
	switch {
	case least(&n.lowest) != vacant:
		t.refit(at)
	case at == t.root:
		n.leaf = true
	default:
		t.freeNodes = append(t.freeNodes, at)
		t.remove(n.place)
	}
}

// bestLeaf goes down through the children that b would enlarge least, and of
// those the smallest. Perimeters, unlike areas, tell apart boxes that are flat.
func (t *Tree) bestLeaf(b *Box) int32 {
	at := t.root
	for !t.nodes[at].leaf {
		n := &t.nodes[at]
		best, leastCost := int32(-1), math.Inf(1)
		for i := range int32(fanout) {
			if n.lowest[i] == vacant {
				continue
			}
			box := n.box(i)
			size := box.halfPerimeter()
			cost := box.joined(b).halfPerimeter() - float64(size*0.999)
			if best < 0 || cost < leastCost {
				best, leastCost = i, cost
			}
		}
		at = n.child[best]
	}
	return at
}

// insert gives a node another child, and splits it if it is full.
func (t *Tree) insert(at int32, b branch) {
	if i := slices.Index(t.nodes[at].lowest[:], vacant); i >= 0 {
		t.attach(at, int32(i), &b)
		t.refit(at)
		return
	}
	sibling := t.split(at, b)
	if at == t.root {
		t.root = t.newNode(false)
		t.attach(t.root, 0, new(t.branchOf(at)))
	}
	t.refit(at)
	t.insert(t.nodes[at].place/fanout, t.branchOf(sibling))
}

// split shares a full node's children, and one more, with a new node, across their longer side.
func (t *Tree) split(at int32, extra branch) (sibling int32) {
	sibling = t.newNode(t.nodes[at].leaf)
	n := &t.nodes[at]
	all := [fanout + 1]branch{fanout: extra}
	bounds := extra.Box
	for i := range int32(fanout) {
		all[i] = branch{Item{n.box(i), n.layers[i]}, n.lowest[i], n.child[i]}
		bounds = bounds.joined(&all[i].Box)
		n.set(i, &absent, vacant)
	}
	if bounds.MaxY-bounds.MinY > bounds.MaxX-bounds.MinX {
		slices.SortFunc(all[:], func(a, b branch) int { return cmp.Compare(a.MinY+a.MaxY, b.MinY+b.MaxY) })
	} else {
		slices.SortFunc(all[:], func(a, b branch) int { return cmp.Compare(a.MinX+a.MaxX, b.MinX+b.MaxX) })
	}
	const kept = fanout/2 + 1
	for i := range int32(kept) {
		t.attach(at, i, &all[i])
	}
	for i := range int32(len(all) - kept) {
		t.attach(sibling, i, &all[kept+i])
	}
	return sibling
}

func (t *Tree) branchOf(at int32) branch {
	var outer node
	outer.enclose(0, &t.nodes[at])
	return branch{Item{outer.box(0), outer.layers[0]}, outer.lowest[0], at}
}

// attach makes b a node's child, and tells b where it is.
func (t *Tree) attach(at, i int32, b *branch) {
	n := &t.nodes[at]
	n.set(i, &b.Item, b.lowest)
	if n.leaf {
		t.places[b.lowest] = at*fanout + i
	} else {
		n.child[i] = b.node
		t.nodes[b.node].place = at*fanout + i
	}
}
