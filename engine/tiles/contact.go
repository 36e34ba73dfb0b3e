package tiles

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/tiles/internal/nav"
)

// nudge moves a point off the line between two cells, into the one that the line belongs to.
const nudge = 1e-7

// struck is the events tiles:hit and tiles:blasted.
type struck struct {
	Map         ecs.Entity
	Column, Row int
	Source      ecs.Entity `lua:"source,optional" doc:"The projectile, or what went off."`
}

// contacts turns what combat says of a map into the cells that it means.
type contacts struct{ hit, blasted *bus.Event[struck] }

func (t *tiles) declareContacts() {
	b := t.host.Bus()
	t.contacts.hit = native.Must(bus.DefineEvent[struck](b, "tiles:hit", "A projectile has hit a solid tile."))
	t.contacts.blasted = native.Must(bus.DefineEvent[struck](b, "tiles:blasted", "A blast has reached a solid tile. It is called for each, row by row."))
	native.Must(native.Must(bus.FindEvent[combat.ProjectileHitSolid](b, "projectileHitSolid")).On(bus.Options{Name: "tile hits"}, t.noteHit))
	native.Must(native.Must(bus.FindEvent[combat.Exploded](b, "exploded")).On(bus.Options{Name: "tile blasts"}, t.noteBlast))
	t.host.Func(native.Func{Name: "isSolid", Params: []string{"x", "y"}, Go: t.isSolid,
		Doc: "Says whether a solid tile of any map is at a point of the world."})
	t.host.Func(native.Func{Name: "cellAt", Params: []string{"map", "x", "y"}, Go: t.cellAt,
		Doc: "Returns the column and row at a point of the world, which may be outside the map."})
}

// cellOf returns the cell, from 0, at a point.
func (m *tilemap) cellOf(x, y float64) image.Point {
	whole := func(x float64) int { return int(min(max(math.Floor(x), -farthest), farthest)) }
	return image.Pt(whole((x-m.solidity.x)/m.tileWidth), whole((y-m.solidity.y)/m.tileHeight))
}

func (t *tiles) cellAt(e ecs.Entity, x, y float64) (column, row int, err error) {
	m, err := t.open(e)
	if err != nil {
		return 0, 0, err
	}
	t.updateTerrain()
	at := m.cellOf(x+nudge, y+nudge)
	at = at.Add(m.first)
	return at.X, at.Y, nil
}

// eachBox visits the solid boxes of a map that may overlap an area.
func (t *tiles) eachBox(m *tilemap, area nav.Rect, visit func(nav.Rect)) {
	s := &m.solidity
	visitPart := func(p *terrainPart) {
		for _, b := range p.boxes {
			visit(rectOf(b))
		}
	}
	near := image.Rectangle{m.cellOf(area.MinX, area.MinY), m.cellOf(area.MaxX, area.MaxY).Add(image.Pt(1, 1))}
	near = near.Intersect(image.Rect(0, 0, m.columns, m.rows))
	for top := near.Min.Y / chunkSide * chunkSide; top < near.Max.Y; top += chunkSide {
		for left := near.Min.X / chunkSide * chunkSide; left < near.Max.X; left += chunkSide {
			if index, _ := m.locate(left, top); !s.parts[index].spills {
				visitPart(&s.parts[index])
			}
		}
	}
	for i := 0; i < len(s.parts) && s.spilling > 0; i++ {
		p := &s.parts[i]
		if common := clipped(p.bounds, area); p.spills && common.MinX <= common.MaxX && common.MinY <= common.MaxY {
			visitPart(p)
		}
	}
}

func (t *tiles) isSolid(x, y float64) (solid bool) {
	t.settleTerrain()
	p := nav.Point{X: x + nudge, Y: y + nudge}
	for _, m := range t.terrain.maps {
		t.eachBox(m, around(p, 0), func(r nav.Rect) { solid = solid || r.Holds(p) })
	}
	return solid
}

func around(p nav.Point, reach float64) nav.Rect {
	return nav.Rect{MinX: p.X, MinY: p.Y, MaxX: p.X, MaxY: p.Y}.Grown(reach)
}

// closest returns the point of r that is nearest to p, and the square of its distance.
func closest(r nav.Rect, p nav.Point) (q nav.Point, distance2 float64) {
	q = nav.Point{X: min(max(p.X, r.MinX), r.MaxX), Y: min(max(p.Y, r.MinY), r.MaxY)}
	dx, dy := q.X-p.X, q.Y-p.Y
	return q, float64(dx*dx) + float64(dy*dy)
}

func (t *tiles) noteHit(hit combat.ProjectileHitSolid) {
	if !t.contacts.hit.Heard() || !t.maps.component.Has(hit.Solid) {
		return
	}
	t.settleTerrain()
	m := t.maps.open[hit.Solid]
	table, row := t.world.Locate(hit.Projectile)
	if m == nil || table == nil {
		return
	}
	p := nav.Point{X: t.x.Get(hit.Projectile).Float(), Y: t.y.Get(hit.Projectile).Float()}
	shapes, least := t.hitbox.views(table), math.Inf(1)
	var touched nav.Point
	t.eachBox(m, around(p, shapes.half(row)+2*nudge), func(r nav.Rect) {
		if q, distance2 := closest(r.Grown(-nudge), p); distance2 < least {
			touched, least = q, distance2
		}
	})
	if least <= math.MaxFloat64 {
		t.call(t.contacts.hit, m, m.cellOf(touched.X, touched.Y), hit.Projectile)
	}
}

func (t *tiles) call(event *bus.Event[struck], m *tilemap, at image.Point, source ecs.Entity) {
	at = at.Add(m.first)
	event.Call(struck{m.entity, at.X, at.Y, source})
}

func (t *tiles) noteBlast(blast combat.Exploded) {
	if !t.contacts.blasted.Heard() {
		return
	}
	t.settleTerrain()
	for _, m := range slices.Clone(t.terrain.maps) { // handlers may make more
		for _, at := range t.solidCellsIn(m, nav.Point{X: blast.X, Y: blast.Y}, blast.Radius) {
			if t.world.Deleted(m.entity) || t.host.Spend(0) {
				break
			}
			t.call(t.contacts.blasted, m, at, blast.Source)
		}
	}
}

// solidCellsIn returns the cells whose solid parts overlap a circle, row by row.
func (t *tiles) solidCellsIn(m *tilemap, centre nav.Point, radius float64) (found []image.Point) {
	if !m.solidity.known {
		return nil
	}
	area := around(centre, radius)
	t.eachBox(m, area, func(r nav.Rect) {
		r = clipped(r.Grown(-nudge), area)
		first, last := m.cellOf(r.MinX, r.MinY), m.cellOf(r.MaxX, r.MaxY)
		for row := max(first.Y, 0); row <= min(last.Y, m.rows-1) && r.MinX <= r.MaxX && r.MinY <= r.MaxY; row++ {
			for column := max(first.X, 0); column <= min(last.X, m.columns-1); column++ {
				whole := rectOf(m.inWorld(&layer{}, column, row, rect{w: m.tileWidth, h: m.tileHeight}))
				if _, distance2 := closest(clipped(r, whole), centre); distance2 <= radius*radius {
					found = append(found, image.Pt(column, row))
				}
			}
		}
	})
	slices.SortFunc(found, func(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	return slices.Compact(found)
}
