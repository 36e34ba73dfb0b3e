package tiles

import (
	"math/bits"

	"github.com/umg/umg/engine/combat"
)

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
