package tiles

import (
	"fmt"
	"math"
	"slices"

	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/tiles/internal/nav"
)

// maxBoxes is the most that the solid tiles of all maps may come to, once neighbours are joined.
const maxBoxes = 1_000_000

// terrain keeps combat's copy of the solid tiles up to date. Edits only note their
// chunks, so that a run of them costs one update, just before combat next looks.
type terrain struct {
	journal *ecs.Journal
	// rescan is set when a map may have come, gone or moved.
	rescan bool
	// maps are all that are in the world, in the order of their group.
	maps   []*tilemap
	stale  []staleChunk
	boxes  int
	joined []combat.Box
}

type staleChunk struct {
	tilemap *tilemap
	index   int
}

// solidity is what combat has been told of one map.
type solidity struct {
	known, solid bool
	x, y         float64
	parts        []terrainPart
	// irregular and spilling count the parts that are so.
	irregular, spilling int
}

// terrainPart is the solid boxes of one chunk.
type terrainPart struct {
	boxes  []combat.Box
	bounds nav.Rect
	stale  bool
	// spills says that they stick out of the chunk, and irregular that they are not all whole cells of it.
	spills, irregular bool
}

func (r *terrain) outdate(m *tilemap, index int) {
	if s := &m.solidity; s.known && !s.parts[index].stale {
		s.parts[index].stale = true
		r.stale = append(r.stale, staleChunk{m, index})
	}
}

// settleTerrain is updateTerrain for the module's own questions, which must not see a map that awaits deletion.
func (t *tiles) settleTerrain() {
	for _, m := range t.terrain.maps {
		if m.solidity.solid && t.world.Deleted(m.entity) {
			t.terrain.rescan = true
		}
	}
	t.updateTerrain()
}

// updateTerrain runs before each use of combat's index, so it must cost little when nothing has changed.
func (t *tiles) updateTerrain() {
	r := &t.terrain
	if changed, all := r.journal.TakeRows(); all || len(changed) > 0 || r.rescan {
		t.findMaps()
	}
	for _, c := range r.stale {
		if s := &c.tilemap.solidity; s.known {
			s.parts[c.index].stale = false
			t.setChunk(c.tilemap, c.index, t.boxesOf(c.tilemap, c.index))
		}
	}
	r.stale = r.stale[:0]
}

// findMaps takes in the maps that have come, gone, moved or been replaced.
func (t *tiles) findMaps() {
	r := &t.terrain
	for _, m := range r.maps {
		if t.maps.layers.Get(m.entity) != m.stored {
			t.close(m)
		}
	}
	r.maps = r.maps[:0]
	for _, table := range t.maps.group.Tables() {
		for _, e := range table.AllEntities() {
			if m, err := t.open(e); err == nil {
				r.maps = append(r.maps, m)
				t.place(m)
			}
		}
	}
	for e, m := range t.maps.open {
		if !m.solidity.known {
			delete(t.maps.open, e)
		}
	}
	r.rescan = false
	t.survey.measured = false
	t.host.Spend(len(r.maps))
}

func (t *tiles) close(m *tilemap) {
	for index := range m.solidity.parts {
		t.setChunk(m, index, nil)
	}
	m.solidity = solidity{}
}

// place outdates all of a map that is new, or is not where it was.
func (t *tiles) place(m *tilemap) {
	s := &m.solidity
	x, y := t.origin(m.entity)
	solid := t.solid.Get(m.entity).Truthy() && !t.world.Deleted(m.entity)
	if s.known && s.x == x && s.y == y && s.solid == solid {
		return
	}
	if !s.known {
		*s = solidity{known: true, parts: make([]terrainPart, m.chunkCount())}
	}
	s.x, s.y = x, y
	s.solid = solid
	for index := range s.parts {
		t.terrain.outdate(m, index)
	}
}

func (t *tiles) setChunk(m *tilemap, index int, boxes []combat.Box) {
	r, held := &t.terrain, &m.solidity.parts[index].boxes
	m.classify(index, boxes)
	if slices.Equal(boxes, *held) {
		return
	}
	r.boxes -= len(*held)
	if r.boxes+len(boxes) > maxBoxes {
		t.host.Report(fmt.Errorf("the solid tiles of all maps come to more than %d boxes, so some stop nothing; delete the maps that are not in use", maxBoxes))
		boxes = nil
	}
	r.boxes += len(boxes)
	t.survey.replace(*held, boxes)
	*held = append((*held)[:0], boxes...)
	t.host.Report(t.space.SetTerrain(m.entity, index, boxes))
}

// classify notes how a chunk's boxes lie on the grid.
func (m *tilemap) classify(index int, boxes []combat.Box) {
	s := &m.solidity
	p := &s.parts[index]
	s.count(p, -1)
	p.spills, p.irregular = false, false
	left, top := m.corner(index)
	own := rectOf(m.inWorld(&layer{}, left, top, rect{w: float64(chunkSide * m.tileWidth), h: float64(chunkSide * m.tileHeight)})).Grown(nudge)
	between := func(x, origin, tile float64) bool {
		cells := (x - origin) / tile
		return math.Abs(cells-math.Floor(cells+0.5)) > nudge
	}
	for i, b := range boxes {
		r := rectOf(b)
		if i == 0 {
			p.bounds = r
		}
		p.bounds = p.bounds.Union(r)
		p.spills = p.spills || own.Union(r) != own
		p.irregular = p.irregular || p.spills || between(r.MinX, s.x, m.tileWidth) || between(r.MaxX, s.x, m.tileWidth) ||
			between(r.MinY, s.y, m.tileHeight) || between(r.MaxY, s.y, m.tileHeight)
	}
	s.count(p, 1)
}

func (s *solidity) count(p *terrainPart, by int) {
	if p.spills {
		s.spilling += by
	}
	if p.irregular {
		s.irregular += by
	}
}
