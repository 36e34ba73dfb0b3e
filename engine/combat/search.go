package combat

import (
	"cmp"
	"slices"

	"github.com/umg/umg/engine/combat/internal/spatial"
	"github.com/umg/umg/engine/ecs"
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
	first := len(c.finds)
	if c.host.Spend(0) {
		return span{first, first}
	}
	c.refresh()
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
	c.host.Spend(len(c.finds) - first)
	return span{first, len(c.finds)}
}

// search visits the bodies that a probe comes to, and all of f's strays, each
// with a number that breaks ties.
func (c *combat) search(boxes *forest, probe *spatial.Probe, f *filter, visit func(b *body, order int)) {
	ix := &c.index
	ix.ready(boxes).search(probe, func(at int) { visit(&ix.bodies[at], at) })
	order := len(ix.bodies)
	for _, rows := range f.strays {
		views := c.bodyViews(rows.table)
		if !views.damageable && f.damageables && !f.solids {
			continue
		}
		for row := rows.first; row < rows.end; row++ {
			views.read(row, &ix.stray)
			visit(&ix.stray, order)
			order++
		}
	}
}

// strays is rows that are not in the index, and are searched one by one.
type strays struct {
	table *ecs.Table
	span
}

// newcomers lists the bodies that have been spawned since the last flush.
func (c *combat) newcomers(list []strays) []strays {
	list = list[:0]
	for _, t := range c.groups.bodies.Tables() {
		if len(t.AllEntities()) > t.Len() && c.indexes(t) {
			list = append(list, strays{t, span{t.Len(), len(t.AllEntities())}})
		}
	}
	return list
}

// unindexed adds the entities that have a component and a position, but that
// the index never holds.
func (c *combat) unindexed(list []strays, with *ecs.Component) (_ []strays, err error) {
	group := c.index.groupsWith[with]
	if group == nil {
		if group, err = c.world.Group(with, c.x.component, c.y.component); err != nil {
			return nil, err
		}
		c.index.groupsWith[with] = group
	}
	for _, t := range group.Tables() {
		if len(t.AllEntities()) > 0 && !c.indexes(t) {
			list = append(list, strays{t, span{0, len(t.AllEntities())}})
		}
	}
	return list, nil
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
