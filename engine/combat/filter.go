package combat

import (
	"slices"

	"github.com/umg/umg/engine/ecs"
)

// filter says which bodies a search is for.
type filter struct {
	// spared is whom it passes over.
	spared Side
	// self is the searcher, and except is one more to leave out.
	self, except ecs.Entity
	// With neither of these two, it takes any body.
	solids, damageables bool
	with                *ecs.Component
	// byCentre marks a search that ranks by distance, and so leaves out terrain.
	byCentre bool
	// team, if it is not empty, is the only one that it takes.
	team string
	// newcomers takes in the bodies spawned since the last flush: all of them or,
	// if spawnedBefore is not nil, only those in its rows.
	newcomers     bool
	spawnedBefore []ecs.Rows
	// outsiders are those that have the component with, if that is set for a query.
	outsiders *outsiders
}

// harming returns the filter for what something on this side can damage.
func harming(s Side) filter { return filter{spared: s, damageables: true} }

// admitsClass says whether any body of a class could be one that f is for.
func (c *combat) admitsClass(f *filter, k *class) bool {
	if k.table == nil { // terrain
		return f.solids && !f.byCentre && f.team == ""
	}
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
	if f.spawnedBefore != nil && !c.visibleOrAmong(e, f.spawnedBefore) {
		return false
	}
	if b.isTerrain() || b.table.Settled(e) {
		return true
	}
	now := class{b.table, b.team, c.solid.Float(e) == 1, c.health.component.Has(e)}
	if f.with != nil {
		return c.admitsClass(f, &now) && f.with.Has(e)
	}
	return c.admitsClass(f, &now) && c.hitbox.component.Has(e)
}

// layers returns those that may hold a body that f admits.
func (c *combat) layers(f *filter) (layers layerSets) {
	for i := range layers {
		layers[i] = c.layersIn(&c.index.tiers[i], f)
	}
	return layers
}

func (c *combat) layersIn(t *tier, f *filter) (layers uint64) {
	for layer := range t.classes {
		if c.admitsClass(f, &t.classes[layer]) {
			layers |= 1 << (layer % 64)
		}
	}
	if len(t.classes) == sharedLayer {
		layers |= 1 << sharedLayer
	}
	return layers
}

func (c *combat) visibleOrAmong(e ecs.Entity, hidden []ecs.Rows) bool {
	t, row := c.world.Locate(e)
	return row < t.Len() || slices.ContainsFunc(hidden, func(rows ecs.Rows) bool { return rows.Table == t && row < rows.End })
}
