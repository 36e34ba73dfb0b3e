package combat

import (
	"cmp"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/internal/spatial"
)

// find is a body that overlaps a shape. Its centre is dx, dy from the shape's.
type find struct {
	entity            ecs.Entity
	dx, dy, distance2 float64
	order             int
}

// overlapping adds the bodies that overlap a shape to c.finds, nearest centre
// first, and returns where they are. Handlers may then delete what they like.
func (c *combat) overlapping(shape spatial.Shape, x, y float64, f *filter) span {
	c.refresh()
	first := len(c.finds)
	probe := spatial.Sweep(shape, x, y, 0, 0, c.layers(f))
	c.search(c.index.trails.get(), &probe, f, func(b *body, order int) {
		if dx, dy := b.x-x, b.y-y; shape.Plus(b.shape).Holds(dx, dy) && c.admits(f, b) {
			c.finds = append(c.finds, find{b.entity, dx, dy, spatial.Square(dx, dy), order})
		}
	})
	slices.SortFunc(c.finds[first:], func(a, b find) int {
		if a.distance2 != b.distance2 {
			return cmp.Compare(a.distance2, b.distance2)
		}
		return a.order - b.order
	})
	return span{first, len(c.finds)}
}

// search visits the bodies that a probe comes to, each with a number that breaks
// ties. If f names a component, it also visits all that have it and are not in
// the index.
func (c *combat) search(tree *spatial.Tree, probe *spatial.Probe, f *filter, visit func(b *body, order int)) {
	ix := &c.index
	tree.Search(probe, func(at int) { visit(&ix.bodies[at], at) })
	group := ix.unindexed[f.with]
	if group == nil {
		return
	}
	order := len(ix.bodies)
	for _, t := range group.Tables() {
		if t.Len() == 0 || c.indexes(t) {
			continue
		}
		views := c.bodyViews(t)
		for row := range t.Len() {
			views.read(row, &ix.loose)
			visit(&ix.loose, order)
			order++
		}
	}
}
