package combat

import (
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/internal/spatial"
)

// sharedLayer is for the classes that come after each other layer is taken.
const sharedLayer = 63

// index is the spatial index of bodies. A journal keeps it exact: each use
// first takes in whatever has been written since the last.
type index struct {
	journal *ecs.Journal
	// bodies are in group order, so their numbers hold until the next flush, and
	// break ties the same way in every run.
	bodies []body
	bySlot []int32
	// classes has one for each layer, which lets a search skip whole crowds of allies.
	classes   []class
	lastLayer int
	// trails holds all that each body covered in this tick, and centres its position.
	trails, centres lazyTree
	rewrites        int

	// unindexed is the group to walk for each component that a query has named.
	unindexed map[*ecs.Component]*ecs.Group
	loose     body
}

// lazyTree is a tree that is brought up to date only if it is searched.
type lazyTree struct {
	tree  spatial.Tree
	items []spatial.Item
	fresh bool
}

func (l *lazyTree) get() *spatial.Tree {
	if !l.fresh {
		l.tree.Update(l.items)
		l.fresh = true
	}
	return &l.tree
}

func (ix *index) open(c *combat) {
	ix.unindexed = map[*ecs.Component]*ecs.Group{}
	ix.journal = c.world.Journal(c.indexes, c.x.Field, c.y.Field, c.solid.Field, c.team.Field,
		c.hitbox.w, c.hitbox.h, c.hitbox.radius, c.hitbox.movedX, c.hitbox.movedY, c.projectile.owner, c.projectile.team)
}

// indexes says whether a table's entities are in the index. Projectiles are too
// many, unless they can be hit.
func (c *combat) indexes(t *ecs.Table) bool {
	return c.groups.bodies.Matches(t) &&
		(!t.Has(c.projectile.component) || t.Has(c.health.component) || t.Has(c.solid.component))
}

// refresh brings the bodies up to date. Layers worked out before it are void.
func (c *combat) refresh() {
	ix := &c.index
	written, all := ix.journal.Take()
	if all || len(written) > 0 && ix.rewrites+len(written) > 2*len(ix.bodies) {
		c.gather()
		return
	}
	for i, e := range written {
		if i > 0 && e == written[i-1] { // x, then y
			continue
		}
		t, row := c.world.Locate(e)
		views, at := c.bodyViews(t), int(ix.bySlot[e.Slot()])
		views.read(row, &ix.bodies[at])
		ix.moved(at)
	}
}

func (c *combat) gather() {
	ix := &c.index
	count := 0
	for _, t := range c.groups.bodies.Tables() {
		if t.Len() > 0 && c.indexes(t) {
			count += t.Len()
		}
	}
	ix.bodies, ix.classes, ix.rewrites = resized(ix.bodies, count), ix.classes[:0], 0
	ix.trails.items, ix.centres.items = resized(ix.trails.items, count), resized(ix.centres.items, count)
	ix.trails.fresh, ix.centres.fresh = false, false
	at := 0
	for _, t := range c.groups.bodies.Tables() {
		if t.Len() == 0 || !c.indexes(t) {
			continue
		}
		views := c.bodyViews(t)
		for row, e := range t.Entities() {
			if e.Slot() >= len(ix.bySlot) {
				ix.bySlot = resized(ix.bySlot, e.Slot()+1)
			}
			ix.bySlot[e.Slot()] = int32(at)
			views.read(row, &ix.bodies[at])
			ix.describe(at)
			at++
		}
	}
}

// describe works out a body's items.
func (ix *index) describe(at int) {
	b := &ix.bodies[at]
	trail, centre := &ix.trails.items[at], &ix.centres.items[at]
	trail.Box, centre.Box = spatial.Trail(b.shape, b.x, b.y, b.dx, b.dy), spatial.Point(b.x, b.y)
	if ix.lastLayer >= len(ix.classes) || !ix.classes[ix.lastLayer].equals(&b.class) {
		ix.lastLayer = ix.layerOf(&b.class)
	}
	trail.Layers = 1 << uint(ix.lastLayer%64)
	centre.Layers = trail.Layers
}

// moved tells the trees that a body has changed.
func (ix *index) moved(at int) {
	ix.describe(at)
	ix.rewrites++
	for _, l := range [...]*lazyTree{&ix.trails, &ix.centres} {
		if l.fresh {
			l.tree.Move(at, l.items[at])
		}
	}
}

func (ix *index) layerOf(k *class) int {
	for layer := range ix.classes {
		if ix.classes[layer].equals(k) {
			return layer
		}
	}
	if len(ix.classes) == sharedLayer {
		return sharedLayer
	}
	ix.classes = append(ix.classes, *k)
	return len(ix.classes) - 1
}

// layers returns those that may hold a body that f admits.
func (c *combat) layers(f *filter) (layers uint64) {
	for layer := range c.index.classes {
		if c.admitsClass(f, &c.index.classes[layer]) {
			layers |= 1 << layer
		}
	}
	if len(c.index.classes) == sharedLayer {
		layers |= 1 << sharedLayer
	}
	return layers
}

// paintMask suits a mask of some layers to the moves in a table, whose hitboxes
// extend by half, if the table has rows enough to repay that.
func (c *combat) paintMask(mask *spatial.Mask, t *ecs.Table, dt, half float64, layers uint64) {
	var reaches [32]float64
	if t.Len()*2 < len(c.index.bodies) || t.Len() < len(reaches) {
		mask.Forget()
		return
	}
	vx, vy, scale := t.Column(c.vx.Field).View(), t.Column(c.vy.Field).View(), t.Column(c.speedScale.Field).ViewOr(1)
	for i := range reaches {
		row := i * (t.Len() - 1) / (len(reaches) - 1)
		_, _, length := spatial.Step(vx.At(row), vy.At(row), dt)
		reaches[i] = length*scale.At(row)/2 + half
	}
	slices.Sort(reaches[:])
	mask.Paint(c.index.trails.items, layers, reaches[:])
}

// find returns e's number among the bodies, or -1.
func (ix *index) find(e ecs.Entity) int {
	if e.Slot() < len(ix.bySlot) {
		if at := int(ix.bySlot[e.Slot()]); at < len(ix.bodies) && ix.bodies[at].entity == e {
			return at
		}
	}
	return -1
}

// resized keeps what s held.
func resized[T any](s []T, length int) []T {
	return slices.Grow(s, max(0, length-len(s)))[:length]
}
