package combat

import (
	"cmp"
	"slices"

	"github.com/umg/umg/engine/combat/internal/spatial"
	"github.com/umg/umg/engine/ecs"
)

// search visits every body that a probe comes to and that f may admit, each with
// a number that breaks ties. Visit must not change the world.
func (c *combat) search(kind boxKind, probe *spatial.Probe, f *filter, visit func(b *body, number int)) {
	ix := &c.index
	c.refresh()
	layers := c.layers(f)
	ix.search(kind, probe, &layers, visit)
	if !f.newcomers {
		return
	}
	c.searchAfter(ix.end(), &ix.newcomers, kind, probe, f, visit)
	if f.outsiders != nil {
		c.searchOutsiders(kind, probe, f, visit)
	}
}

// searchAfter searches a tier that does not collide, numbering it from first.
func (c *combat) searchAfter(first int, t *tier, kind boxKind, probe *spatial.Probe, f *filter, visit func(b *body, number int)) {
	c.refreshTier(t)
	t.first = first
	if t.count > 0 {
		t.search(kind, probe, c.layersIn(t, f), visit)
	}
}

// scansPerTick is how many scans cost about as much as sorting their rows into a tree.
const scansPerTick = 8

// outsiders are the entities that have some component and a position, but are not
// bodies that collide: pickups, say, or bullets.
type outsiders struct {
	group *ecs.Group
	tier  tier
	// scans counts the searches in this tick.
	scans   int
	tick    int64
	scanned body
}

func (c *combat) outsidersWith(with *ecs.Component) (*outsiders, error) {
	if known := c.index.outsiders[with]; known != nil {
		return known, nil
	}
	group, err := c.world.Group(with, c.x.component, c.y.component)
	if err != nil {
		return nil, err
	}
	c.index.outsiders[with] = &outsiders{group: group}
	return c.index.outsiders[with], nil
}

// searchOutsiders looks at each of them for a tick's first few searches, as there
// may be a great many that all move, and only then makes them a tier.
func (c *combat) searchOutsiders(kind boxKind, probe *spatial.Probe, f *filter, visit func(b *body, number int)) {
	o, number := f.outsiders, c.index.newcomers.end()
	if now := c.host.Ticks(); now != o.tick {
		o.tick, o.scans = now, 0
	}
	o.scans++
	if o.scans > scansPerTick {
		if o.tier.journal == nil {
			c.follow(&o.tier, o.group, allRows, func(t *ecs.Table) bool { return o.group.Matches(t) && !c.indexes(t) })
		}
		c.searchAfter(number, &o.tier, kind, probe, f, visit)
		return
	}
	for _, t := range o.group.Tables() {
		if len(t.AllEntities()) == 0 || c.indexes(t) {
			continue
		}
		views := c.bodyViews(t)
		for row := range t.AllEntities() {
			views.read(row, &o.scanned)
			visit(&o.scanned, number)
			number++
		}
	}
}

// overlap is a body that overlaps a shape. Its centre is dx, dy from the shape's.
type overlap struct {
	entity            ecs.Entity
	dx, dy, distance2 float64
	number            int
}

// overlapping adds to c.overlaps the bodies that overlap a shape, nearest centre
// first and no more than limit, and returns where they are. Handlers may then
// delete what they like.
func (c *combat) overlapping(shape spatial.Shape, x, y float64, limit int, f *filter) span {
	first := len(c.overlaps)
	if limit == 0 || c.host.Spend(0) {
		return span{first, first}
	}
	f.byCentre = true
	probe := spatial.Overlap(shape, x, y, limit != unlimited)
	c.search(trails, &probe, f, func(b *body, number int) {
		dx, dy := b.x-x, b.y-y
		if !shape.Plus(b.shape).Holds(dx, dy) || !c.admits(f, b) {
			return
		}
		c.overlaps = append(c.overlaps, overlap{b.entity, dx, dy, spatial.Square(dx, dy), number})
		// A trail holds its body's centre, so one that is further off than the last
		// centre that is kept cannot matter. Waiting for twice the limit keeps sorts rare.
		if count := len(c.overlaps) - first; count == limit || count/2 >= limit {
			c.keepNearest(first, limit)
			last := &c.overlaps[len(c.overlaps)-1]
			probe.Narrow(last.distance2, last.number)
		}
	})
	c.host.Spend(len(c.overlaps) - first)
	c.keepNearest(first, limit)
	return span{first, len(c.overlaps)}
}

func (c *combat) keepNearest(first, limit int) {
	found := c.overlaps[first:]
	slices.SortFunc(found, func(a, b overlap) int {
		if a.distance2 != b.distance2 {
			return cmp.Compare(a.distance2, b.distance2)
		}
		return a.number - b.number
	})
	c.overlaps = c.overlaps[:first+min(len(found), limit)]
}
