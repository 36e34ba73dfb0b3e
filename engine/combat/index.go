package combat

import (
	"slices"

	"github.com/umg/umg/engine/combat/internal/spatial"
	"github.com/umg/umg/engine/ecs"
)

// The index has tiers, so that a large map is not read and sorted again whenever
// anything moves. These are the ones that collide.
const (
	scenery = iota // solids that have no velocity
	actors
	terrain // boxes that other modules give
	tiers
)

// index is the spatial index of bodies. Journals keep it exact: each use first
// takes in whatever has changed since the last.
//
// Bodies are numbered by tier, then in group order, with gaps. A number therefore
// breaks ties the same way in every run, whatever the gaps are, and holds until
// the next flush or, in the last tier, until the terrain changes.
type index struct {
	tiers [tiers]tier
	// newcomers were spawned since the last flush. Only queries and blasts see them.
	newcomers tier
	// outsiders has an entry for each component that a query has named.
	outsiders map[*ecs.Component]*outsiders
}

// layerSets has, for each tier, the layers that a search is for.
type layerSets [tiers]uint64

func (c *combat) openIndex() {
	ix := &c.index
	ix.outsiders = map[*ecs.Component]*outsiders{}
	for _, i := range [...]int{scenery, actors} {
		c.follow(&ix.tiers[i], c.groups.bodies, visibleRows, func(t *ecs.Table) bool { return c.indexes(t) && c.tierOf(t) == i })
		ix.tiers[i].findable = true
	}
	c.follow(&ix.newcomers, c.groups.bodies, hiddenRows, c.indexes)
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

// refresh brings the colliding tiers up to date. Layers worked out before it are void.
func (c *combat) refresh() {
	all := &c.index.tiers
	c.refreshTier(&all[scenery])
	c.refreshTier(&all[actors])
	c.terrain.refresh(&all[terrain])
	all[actors].first = all[scenery].end()
	all[terrain].first = all[actors].end()
}

// end returns the number after the last colliding body's.
func (ix *index) end() int { return ix.tiers[tiers-1].end() }

// count returns how many entities collide.
func (ix *index) count() int { return ix.tiers[scenery].count + ix.tiers[actors].count }

// body returns the colliding body with this number.
func (ix *index) body(number int) *body {
	t := &ix.tiers[0]
	for i := 1; number >= t.end(); i++ {
		t = &ix.tiers[i]
	}
	return &t.bodies[number-t.first]
}

// find returns e's body, or nil if it is not one that collides.
func (ix *index) find(e ecs.Entity) *body {
	if at := ix.tiers[actors].find(e); at >= 0 {
		return &ix.tiers[actors].bodies[at]
	}
	if at := ix.tiers[scenery].find(e); at >= 0 {
		return &ix.tiers[scenery].bodies[at]
	}
	return nil
}

// share readies one kind of tree in each colliding tier, so that workers can
// search them at the same time, until the next refresh.
func (ix *index) share(kind boxKind) {
	ix.tiers[scenery].tree(kind)
	ix.tiers[actors].tree(kind)
	if kind == trails { // nothing looks for the centres of terrain
		ix.tiers[terrain].tree(kind)
	}
}

// search visits the colliding bodies that a probe comes to. Actors go first, as a
// hit on one often spares a look at the scenery.
func (ix *index) search(kind boxKind, probe *spatial.Probe, layers *layerSets, visit func(b *body, number int)) {
	ix.tiers[actors].search(kind, probe, layers[actors], visit)
	ix.tiers[scenery].search(kind, probe, layers[scenery], visit)
	ix.tiers[terrain].search(kind, probe, layers[terrain], visit)
}

// paintMask suits a mask of some layers to the moves in a table, whose hitboxes extend by half.
func (c *combat) paintMask(mask *spatial.Mask, t *ecs.Table, dt, half float64, layers *layerSets) {
	var reaches [32]float64
	if t.Len() < len(reaches) {
		mask.Disable()
		return
	}
	velocities := c.velocityViews(t)
	for i := range reaches {
		vx, vy := velocities.at(i * (t.Len() - 1) / (len(reaches) - 1))
		_, _, length := spatial.Step(vx, vy, dt)
		reaches[i] = float64(length/2) + half
	}
	slices.Sort(reaches[:])
	ix := &c.index
	still := [...]spatial.ItemSet{ix.tiers[scenery].itemSet(layers[scenery]), ix.tiers[terrain].itemSet(layers[terrain])}
	mask.Paint(ix.tiers[actors].itemSet(layers[actors]), still[:], t.Len(), reaches[:])
}
