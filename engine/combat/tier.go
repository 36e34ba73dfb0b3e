package combat

import (
	"slices"

	"github.com/umg/umg/engine/combat/internal/reuse"
	"github.com/umg/umg/engine/combat/internal/spatial"
	"github.com/umg/umg/engine/ecs"
)

// boxKind is one of the two boxes that a body has.
type boxKind int

const (
	trails  boxKind = iota // all that it covered in this tick
	centres                // its position
)

// sharedLayer is for the classes that come after each other layer is taken.
const sharedLayer = 63

// tier is some of the index's bodies, and the trees that find them.
type tier struct {
	// first is the number of bodies[0]. A gap among them has no entity.
	first  int
	bodies []body
	count  int // without the gaps
	// items has the trails always, and the centres while their tree is fresh. A tree
	// is brought up to date only when it is searched, and then follows each change.
	items [2][]spatial.Item
	trees [2]spatial.Tree
	fresh [2]bool
	edits int // since both were last stale
	// version changes whenever a body does.
	version int

	// classes has one for each layer, which lets a search skip whole crowds of allies.
	classes   []class
	lastLayer int

	findable bool
	bySlot   []int32
	source
}

func (t *tier) end() int { return t.first + len(t.bodies) }

// find returns e's place in a findable tier's bodies, or -1.
func (t *tier) find(e ecs.Entity) int {
	if e != 0 && e.Slot() < len(t.bySlot) {
		if at := int(t.bySlot[e.Slot()]); at < len(t.bodies) && t.bodies[at].entity == e {
			return at
		}
	}
	return -1
}

// reset leaves only gaps, so many of them.
func (t *tier) reset(length int) {
	t.bodies = reuse.Resized(t.bodies, length)
	t.items[trails] = reuse.Resized(t.items[trails], length)
	clear(t.bodies)
	clear(t.items[trails])
	t.count = 0
	t.outdate()
}

// outdate stops the trees from following changes, when there are about to be many.
func (t *tier) outdate() {
	t.fresh = [2]bool{}
	t.edits = 0
	t.version++
}

// changed must follow each write to bodies[at].
func (t *tier) changed(at int) {
	b, item := &t.bodies[at], &t.items[trails][at]
	t.version++
	item.Layers = 0
	if b.entity != 0 {
		item.Box = spatial.Trail(b.shape, b.x, b.y, b.dx, b.dy)
		item.Layers = 1 << (t.layerOf(&b.class) % 64)
		t.noteSlot(b.entity.Slot(), at)
	}
	// Bodies that drift apart stretch the leaves that they share, and only a whole
	// update notices. One for every two changes of each body costs little.
	t.edits++
	if t.edits > 2*t.count+1024 {
		t.outdate()
	}
	if t.fresh[trails] {
		t.trees[trails].Set(at, item)
	}
	if t.fresh[centres] {
		t.placeCentre(at)
		t.trees[centres].Set(at, &t.items[centres][at])
	}
}

func (t *tier) noteSlot(slot, at int) {
	if t.findable {
		if slot >= len(t.bySlot) {
			t.bySlot = reuse.Resized(t.bySlot, slot+1)
		}
		t.bySlot[slot] = int32(at)
	}
}

func (t *tier) placeCentre(at int) {
	b := &t.bodies[at]
	t.items[centres][at] = spatial.Item{Box: spatial.Point(b.x, b.y), Layers: t.items[trails][at].Layers}
}

// layerOf returns a class's layer, giving it one if need be.
func (t *tier) layerOf(k *class) uint {
	if t.lastLayer < len(t.classes) && t.classes[t.lastLayer].equals(k) { // neighbours are mostly alike
		return uint(t.lastLayer)
	}
	t.lastLayer = slices.IndexFunc(t.classes, func(known class) bool { return known.equals(k) })
	if t.lastLayer < 0 {
		t.lastLayer = len(t.classes)
		if t.lastLayer < sharedLayer {
			t.classes = append(t.classes, *k)
		}
	}
	return uint(t.lastLayer)
}

// tree returns one that is up to date.
func (t *tier) tree(kind boxKind) *spatial.Tree {
	if t.fresh[kind] {
		return &t.trees[kind]
	}
	if kind == centres {
		t.items[centres] = reuse.Resized(t.items[centres], len(t.bodies))
		for at := range t.bodies {
			t.placeCentre(at)
		}
	}
	t.trees[kind].Update(t.items[kind])
	t.fresh[kind] = true
	return &t.trees[kind]
}

// search visits the bodies on some layers that a probe comes to.
func (t *tier) search(kind boxKind, probe *spatial.Probe, layers uint64, visit func(b *body, number int)) {
	if layers != 0 && t.count > 0 {
		t.tree(kind).Search(probe, layers, t.first, func(at int) { visit(&t.bodies[at], t.first+at) })
	}
}

// itemSet returns the trails on some layers, for a mask.
func (t *tier) itemSet(layers uint64) spatial.ItemSet {
	return spatial.ItemSet{Items: t.items[trails], Layers: layers, First: t.first, Version: t.version}
}
