package combat

import (
	"github.com/umg/umg/engine/ecs"
)

// sharedLayer is for the classes that come after each other layer is taken.
const sharedLayer = 63

// filter says which bodies a search is for.
type filter struct {
	// spared is whom it passes over.
	spared Side
	// self is the searcher, and except is one more to leave out.
	self, except ecs.Entity
	// With neither of these two, it takes any body.
	solids, damageables bool
	with                *ecs.Component
	// team, if it is not empty, is the only one that it takes.
	team string
	// strays are searched as well as the index.
	strays []strays
}

// harming returns the filter for what something on this side can damage.
func harming(s Side) filter { return filter{spared: s, damageables: true} }

func (c *combat) admitsClass(f *filter, k *class) bool {
	return (f.solids && k.solid || f.damageables && k.damageable || !f.solids && !f.damageables) &&
		k.team != f.spared.Team &&
		(f.with == nil || k.table.Has(f.with)) &&
		(f.team == "" || given(k.team) && c.world.Interned(k.team) == f.team)
}

// admits says whether b is one of those that f is for. It allows for deletions
// and removals that wait for the flush, which the index cannot see.
func (c *combat) admits(f *filter, b *body) bool {
	e := b.entity
	if f.spared.Spares(e, b.team) || e == f.self || e == f.except || b.owner != 0 && b.owner == f.spared.Owner ||
		!c.admitsClass(f, &b.class) || c.world.Deleted(e) {
		return false
	}
	if b.table.Settled(e) {
		return true
	}
	now := class{b.table, b.team, c.solid.Float(e) == 1, c.health.component.Has(e)}
	if f.with != nil {
		return c.admitsClass(f, &now) && f.with.Has(e)
	}
	return c.admitsClass(f, &now) && c.hitbox.component.Has(e)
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
