package combat

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/umg/umg/engine/combat/internal/spatial"
	"github.com/umg/umg/engine/ecs"
)

// Box is a rectangle of terrain: its centre in the world, its width and its height.
type Box struct{ X, Y, W, H float64 }

// SetTerrain gives an entity solid boxes that are not entities themselves, as a tile
// map needs. They stop bodies, projectiles and rays at once, and the owner is what
// was hit. The owner must have solid, and needs no hitbox.
//
// Each call replaces one part, such as a chunk of the map, and costs only as much as
// that part. Terrain goes with its owner. It is not saved: keep the map in
// components, and set its parts again when they change or are loaded.
func (s *Space) SetTerrain(owner ecs.Entity, part int, boxes []Box) error {
	c := s.c
	if len(boxes) > 0 && c.solid.Float(owner) != 1 {
		return errors.New("the owner of terrain is not solid; give it solid = true")
	}
	for _, b := range boxes {
		err := check(argument{"X", b.X, finite}, argument{"Y", b.Y, finite}, argument{"W", b.W, notNegative}, argument{"H", b.H, notNegative})
		if err != nil {
			return err
		}
	}
	c.terrain.set(partKey{owner, part}, boxes)
	return nil
}

// KeepTerrain has update called before each use of the terrain, so that a module
// can gather its changes and call [Space.SetTerrain] only when they matter. Update
// must be quick when there are none, and must not change the world or search it.
func (s *Space) KeepTerrain(update func()) {
	if update == nil {
		s.c.host.Report(errors.New("KeepTerrain was given a nil function"))
		return
	}
	s.c.terrain.keepers = append(s.c.terrain.keepers, update)
}

// Obstacles appends to found the solids that have no velocity, and the terrain, that
// overlap an area, in no set order. A circle comes as the box round it.
func (s *Space) Obstacles(found []Box, area Box) []Box {
	s.c.eachSolid(area, false, func(b *body) { found = append(found, b.box()) })
	return found
}

// Solid is a solid entity's hitbox, or a box of terrain and its owner.
type Solid struct {
	Entity ecs.Entity
	Box
	// Round says that it is the circle in the box, and Moves that it has a velocity or is attached.
	Round, Moves bool
}

// Solids is [Space.Obstacles] for every solid.
func (s *Space) Solids(found []Solid, area Box) []Solid {
	s.c.eachSolid(area, true, func(b *body) {
		found = append(found, Solid{b.entity, b.box(), b.shape.Radius > 0, s.c.moves(b)})
	})
	return found
}

func (c *combat) eachSolid(area Box, moving bool, visit func(*body)) {
	f := filter{spared: noSide(), solids: true, newcomers: true}
	shape := spatial.Shape{HalfW: float64(area.W / 2), HalfH: float64(area.H / 2)}
	probe := spatial.Overlap(shape, area.X, area.Y, false)
	add := func(b *body, _ int) {
		if (moving || !c.moves(b)) && shape.Plus(b.shape).Holds(b.x-area.X, b.y-area.Y) && c.admits(&f, b) {
			visit(b)
		}
	}
	c.refresh()
	layers := c.layers(&f)
	if !moving {
		layers[actors] = 0
	}
	c.index.search(trails, &probe, &layers, add)
	c.searchAfter(c.index.end(), &c.index.newcomers, trails, &probe, &f, add)
}

func (c *combat) moves(b *body) bool { return !b.isTerrain() && c.tierOf(b.table) != scenery }

func (b *body) box() Box {
	return Box{b.x, b.y, 2 * (b.shape.HalfW + b.shape.Radius), 2 * (b.shape.HalfH + b.shape.Radius)}
}

// gather takes in the changes that modules have put off.
func (t *terrainParts) gather() {
	for _, update := range t.keepers {
		update()
	}
}

// terrainParts is what the terrain tier mirrors. As with a table's rows, each part
// has a block with room to spare. The blocks are in the order of their keys, so ties
// do not depend on the order in which parts were set. A body of terrain has no table.
type terrainParts struct {
	parts  map[partKey]*terrainPart
	owners []ecs.Entity
	stale  []*terrainPart
	// outgrown says that the blocks must be laid out again.
	outgrown bool
	// changes counts the calls that may have renumbered its bodies.
	changes int
	keepers []func()
}

type partKey struct {
	owner ecs.Entity
	part  int
}

type terrainPart struct {
	block
	owner ecs.Entity
	boxes []Box
	stale bool
}

func (t *terrainParts) set(key partKey, boxes []Box) {
	p := t.parts[key]
	if p == nil {
		p = &terrainPart{owner: key.owner}
		t.parts[key] = p
		if !slices.Contains(t.owners, key.owner) {
			t.owners = append(t.owners, key.owner)
		}
	}
	p.boxes = append(p.boxes[:0], boxes...)
	if !p.stale {
		p.stale = true
		t.stale = append(t.stale, p)
	}
	t.outgrown = t.outgrown || len(boxes) > p.room
	t.changes++
}

// dropOrphanedTerrain forgets the parts whose owners are gone.
func (c *combat) dropOrphanedTerrain() {
	c.terrain.gather()
	t, gone := &c.terrain, func(e ecs.Entity) bool { return !c.world.Exists(e) }
	if slices.ContainsFunc(t.owners, gone) {
		t.owners = slices.DeleteFunc(t.owners, gone)
		maps.DeleteFunc(t.parts, func(key partKey, _ *terrainPart) bool { return gone(key.owner) })
		t.outgrown = true
	}
}

// refresh brings the tier up to date with the parts.
func (t *terrainParts) refresh(into *tier) {
	t.gather()
	if t.outgrown {
		t.layOut(into)
	}
	for _, p := range t.stale {
		into.resize(&p.block, len(p.boxes))
		for i, b := range p.boxes {
			into.bodies[p.first+i] = body{
				entity: p.owner, x: b.X, y: b.Y, shape: spatial.Shape{HalfW: b.W / 2, HalfH: b.H / 2},
				class: class{team: math.NaN(), solid: true},
			}
			into.changed(p.first + i)
		}
		p.stale = false
	}
	t.stale = t.stale[:0]
}

func (t *terrainParts) layOut(into *tier) {
	keys := slices.SortedFunc(maps.Keys(t.parts), func(a, b partKey) int {
		return cmp.Or(cmp.Compare(a.owner, b.owner), cmp.Compare(a.part, b.part))
	})
	length := 0
	t.stale = t.stale[:0]
	for _, key := range keys {
		p := t.parts[key]
		p.block = blockFor(len(p.boxes), length)
		length += p.room
		t.stale = append(t.stale, p)
	}
	into.reset(length)
	t.outgrown = false
}

func (b *body) isTerrain() bool { return b.table == nil }
