package combat

import (
	"github.com/umg/umg/engine/combat/internal/reuse"
	"github.com/umg/umg/engine/combat/internal/spatial"
	"github.com/umg/umg/engine/ecs"
)

// The index has two tiers, so that a large map is not read and sorted again
// whenever anything moves.
const (
	scenery = iota // solids that have no velocity
	actors
	tiers
)

// index is the spatial index of bodies. Journals keep it exact: each use first
// takes in whatever has been written since the last.
type index struct {
	// bodies are by tier, then in group order, so their numbers hold until the
	// next flush, and break ties the same way in every run.
	bodies []body
	bySlot []int32
	tiers  [tiers]tier
	// classes has one for each layer, which lets a search skip whole crowds of
	// allies. The scenery uses only the first few.
	classes                  []class
	sceneryLayers, lastLayer int
	// trails holds all that each body covered in this tick, and centres its position.
	trails, centres forest

	// groupsWith has the group to walk for each component that a query has named.
	groupsWith map[*ecs.Component]*ecs.Group
	// strays is the last query's, and stray is the one being looked at.
	strays []strays
	stray  body
}

type tier struct {
	span
	journal  *ecs.Journal
	rewrites int
}

// forest is a box for each body, and a tree of them for each tier. A tree is
// brought up to date only if it is to be searched.
type forest struct {
	items []spatial.Item
	trees [tiers]spatial.Tree
	fresh [tiers]bool
}

// ready returns f, fit to be searched, from any goroutine, until the index next changes.
func (ix *index) ready(f *forest) *forest {
	for i := range ix.tiers {
		if t := &ix.tiers[i]; !f.fresh[i] {
			f.trees[i].Update(f.items[t.first:t.end], t.first)
			f.fresh[i] = true
		}
	}
	return f
}

func (f *forest) search(probe *spatial.Probe, visit func(body int)) {
	f.trees[actors].Search(probe, visit)
	f.trees[scenery].Search(probe, visit)
}

func (ix *index) open(c *combat) {
	ix.groupsWith = map[*ecs.Component]*ecs.Group{}
	for i := range ix.tiers {
		ix.tiers[i].journal = c.world.Journal(func(t *ecs.Table) bool { return c.indexes(t) && c.tierOf(t) == i },
			c.x.Field, c.y.Field, c.solid.Field, c.team.Field, c.projectile.owner, c.projectile.team,
			c.hitbox.w, c.hitbox.h, c.hitbox.radius, c.hitbox.movedX, c.hitbox.movedY)
	}
}

// indexes says whether a table's entities are in the index. Projectiles are too
// many, unless they can be hit.
func (c *combat) indexes(t *ecs.Table) bool {
	return c.groups.bodies.Matches(t) &&
		(!t.Has(c.projectile.component) || t.Has(c.health.component) || t.Has(c.solid.component))
}

func (c *combat) tierOf(t *ecs.Table) int {
	if t.Has(c.solid.component) && !c.groups.movers.Matches(t) && !t.Has(c.attachedTo.component) {
		return scenery
	}
	return actors
}

// refresh brings the bodies up to date. Layers worked out before it are void.
func (c *combat) refresh() {
	renumbered := false
	for i := range c.index.tiers {
		t := &c.index.tiers[i]
		written, all := t.journal.Take()
		if all || renumbered || len(written) > 0 && t.rewrites+len(written) > 2*(t.end-t.first) {
			c.gather(i)
			renumbered = true
		} else if len(written) > 0 {
			c.reread(written)
		}
	}
}

func (c *combat) reread(written []ecs.Entity) {
	for i, e := range written {
		if i > 0 && e == written[i-1] { // x, then y
			continue
		}
		t, row := c.world.Locate(e)
		views, at := c.bodyViews(t), c.index.find(e)
		views.read(row, &c.index.bodies[at])
		c.index.moved(at)
	}
}

// gather reads a tier afresh, and drops those after it.
func (c *combat) gather(which int) {
	ix, at := &c.index, 0
	if which == scenery {
		ix.sceneryLayers = 0
	} else {
		at = ix.tiers[scenery].end
	}
	tier := &ix.tiers[which]
	tier.span, tier.rewrites, ix.classes = span{at, at}, 0, ix.classes[:ix.sceneryLayers]
	ix.outdate(which)
	ix.resize(at)
	for _, t := range c.groups.bodies.Tables() {
		if t.Len() == 0 || !c.indexes(t) || c.tierOf(t) != which {
			continue
		}
		tier.end += t.Len()
		ix.resize(tier.end)
		views := c.bodyViews(t)
		for row, e := range t.Entities() {
			if e.Slot() >= len(ix.bySlot) {
				ix.bySlot = reuse.Resized(ix.bySlot, e.Slot()+1)
			}
			ix.bySlot[e.Slot()] = int32(at)
			views.read(row, &ix.bodies[at])
			ix.describe(at)
			at++
		}
	}
}

func (ix *index) resize(bodies int) {
	ix.bodies = reuse.Resized(ix.bodies, bodies)
	ix.trails.items, ix.centres.items = reuse.Resized(ix.trails.items, bodies), reuse.Resized(ix.centres.items, bodies)
}

func (ix *index) outdate(tier int) { ix.trails.fresh[tier], ix.centres.fresh[tier] = false, false }

// describe works out a body's items.
func (ix *index) describe(at int) {
	b := &ix.bodies[at]
	trail, centre := &ix.trails.items[at], &ix.centres.items[at]
	trail.Box, centre.Box = spatial.Trail(b.shape, b.x, b.y, b.dx, b.dy), spatial.Point(b.x, b.y)
	if ix.lastLayer >= len(ix.classes) || !ix.classes[ix.lastLayer].equals(&b.class) {
		ix.lastLayer = ix.layerOf(&b.class)
	}
	if at < ix.tiers[scenery].end {
		ix.sceneryLayers = max(ix.sceneryLayers, min(ix.lastLayer+1, sharedLayer))
	}
	trail.Layers = 1 << uint(ix.lastLayer%64)
	centre.Layers = trail.Layers
}

// moved tells the trees that a body has changed.
func (ix *index) moved(at int) {
	ix.describe(at)
	which := actors
	if at < ix.tiers[scenery].end {
		which = scenery
	}
	ix.tiers[which].rewrites++
	for _, f := range [...]*forest{&ix.trails, &ix.centres} {
		if f.fresh[which] {
			f.trees[which].Move(at, f.items[at])
		}
	}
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
