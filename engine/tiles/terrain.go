package tiles

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/ecs"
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
	boxes        [][]combat.Box
	stale        []bool
}

func (r *terrain) outdate(m *tilemap, index int) {
	if s := &m.solidity; s.known && !s.stale[index] {
		s.stale[index] = true
		r.stale = append(r.stale, staleChunk{m, index})
	}
}

// updateTerrain runs before each use of combat's index, so it must cost little when nothing has changed.
func (t *tiles) updateTerrain() {
	r := &t.terrain
	if changed, all := r.journal.TakeRows(); all || len(changed) > 0 || r.rescan {
		t.findMaps()
	}
	for _, c := range r.stale {
		if s := &c.tilemap.solidity; s.known {
			s.stale[c.index] = false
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
	t.host.Spend(len(r.maps))
}

func (t *tiles) close(m *tilemap) {
	for index := range m.solidity.boxes {
		t.setChunk(m, index, nil)
	}
	m.solidity = solidity{}
}

// place outdates all of a map that is new, or is not where it was.
func (t *tiles) place(m *tilemap) {
	s := &m.solidity
	x, y := t.origin(m.entity)
	solid := t.solid.Get(m.entity).Truthy()
	if s.known && s.x == x && s.y == y && s.solid == solid {
		return
	}
	if !s.known {
		*s = solidity{known: true, boxes: make([][]combat.Box, m.chunkCount()), stale: make([]bool, m.chunkCount())}
	}
	s.x, s.y = x, y
	s.solid = solid
	for index := range s.boxes {
		t.terrain.outdate(m, index)
	}
}

func (t *tiles) setChunk(m *tilemap, index int, boxes []combat.Box) {
	r, held := &t.terrain, &m.solidity.boxes[index]
	if slices.Equal(boxes, *held) {
		return
	}
	r.boxes -= len(*held)
	if r.boxes+len(boxes) > maxBoxes {
		t.host.Report(fmt.Errorf("the solid tiles of all maps come to more than %d boxes, so some stop nothing; delete the maps that are not in use", maxBoxes))
		boxes = nil
	}
	r.boxes += len(boxes)
	*held = append((*held)[:0], boxes...)
	t.host.Report(t.space.SetTerrain(m.entity, index, boxes))
}

// boxesOf returns the solid parts of a chunk, in a slice that is good until the next call.
func (t *tiles) boxesOf(m *tilemap, index int) []combat.Box {
	if !m.solidity.solid || t.host.Spend(len(m.layers)) {
		return nil
	}
	boxes := t.terrain.joined[:0]
	if index == 0 {
		for _, wall := range m.walls {
			boxes = append(boxes, m.inWorld(&layer{}, 0, 0, wall))
		}
	}
	var whole cellSet
	for i := range m.layers {
		sheet := &m.layers[i]
		if sheet.chunk(index) == "" {
			continue
		}
		if sheet.offsetX == 0 && sheet.offsetY == 0 {
			boxes = m.addLayer(boxes, &whole, sheet, index)
			continue
		}
		var apart cellSet
		boxes = m.addLayer(boxes, &apart, sheet, index)
		boxes = m.addJoined(boxes, apart, sheet, index)
	}
	t.terrain.joined = m.addJoined(boxes, whole, &layer{}, index)
	return t.terrain.joined
}

// cellSet has a bit for each cell of a chunk.
type cellSet [chunkSide]uint16

// addLayer adds the tiles that have shapes to boxes, and those that fill their cells to whole.
func (m *tilemap) addLayer(boxes []combat.Box, whole *cellSet, sheet *layer, index int) []combat.Box {
	left, top := m.corner(index)
	tiles := sheet.chunk(index)
	var last cell
	var shape solidTile
	var solid bool
	for i := range chunkCells {
		c := tiles.at(i)
		if c != last {
			last = c
			shape, solid = m.shapeOf(sheet, c)
		}
		if !solid || len(boxes) > maxBoxes {
			continue
		}
		column, row := i%chunkSide, i/chunkSide
		if len(shape.boxes) == 0 {
			whole[row] |= 1 << column
		}
		for _, r := range shape.boxes {
			boxes = append(boxes, m.inWorld(sheet, left+column, top+row, shape.flipped(r, c)))
		}
	}
	return boxes
}

func (m *tilemap) shapeOf(sheet *layer, c cell) (shape solidTile, solid bool) {
	if c.tile() == 0 {
		return shape, false
	}
	shape, solid = m.solids[c.tile()]
	return shape, solid || sheet.solid
}

// addJoined covers some cells with few boxes: each takes a run of a row, and the rows below that have all of it.
func (m *tilemap) addJoined(boxes []combat.Box, whole cellSet, sheet *layer, index int) []combat.Box {
	left, top := m.corner(index)
	for row := range whole {
		for whole[row] != 0 {
			column := bits.TrailingZeros16(whole[row])
			columns := bits.TrailingZeros16(^(whole[row] >> column))
			run := uint16(1<<columns-1) << column
			rows := 0
			for ; row+rows < chunkSide && whole[row+rows]&run == run; rows++ {
				whole[row+rows] &^= run
			}
			size := rect{w: float64(float64(columns) * m.tileWidth), h: float64(float64(rows) * m.tileHeight)}
			boxes = append(boxes, m.inWorld(sheet, left+column, top+row, size))
		}
	}
	return boxes
}

// flipped returns one of a tile's boxes as it lies in a cell, from the cell's top left corner.
func (s *solidTile) flipped(r rect, c cell) rect {
	frame := s.frame
	if c&flipDiagonal != 0 {
		r = rect{r.y, r.x, r.h, r.w}
		frame = rect{frame.x, frame.y + frame.h - frame.w, frame.h, frame.w} // its bottom left corner stays
	}
	if c&flipX != 0 {
		r.x = frame.w - r.x - r.w
	}
	if c&flipY != 0 {
		r.y = frame.h - r.y - r.h
	}
	return rect{frame.x + r.x, frame.y + r.y, r.w, r.h}
}

// inWorld places a rectangle that is measured from the top left corner of a cell.
func (m *tilemap) inWorld(sheet *layer, column, row int, r rect) combat.Box {
	x := m.solidity.x + sheet.offsetX + float64(float64(column)*m.tileWidth)
	y := m.solidity.y + sheet.offsetY + float64(float64(row)*m.tileHeight)
	return combat.Box{X: x + r.x + float64(r.w/2), Y: y + r.y + float64(r.h/2), W: r.w, H: r.h}
}
