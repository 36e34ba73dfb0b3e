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
	c.search(&c.index.trails, &probe, f, func(b *body, order int) {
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
func (c *combat) search(boxes *forest, probe *spatial.Probe, f *filter, visit func(b *body, order int)) {
	ix := &c.index
	ix.ready(boxes).search(probe, func(at int) { visit(&ix.bodies[at], at) })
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
