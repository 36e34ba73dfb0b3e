package tiles

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/umg/umg/engine/ecs"
)

// The limits of one map.
const (
	maxSide     = 16_384
	maxCells    = 2048 * 2048
	maxLayers   = 64
	minTileSize = 1.0 / 64
	maxTileSize = 1 << 16
)

// layout is what makes a map, apart from its cells and where it is.
type layout struct {
	columns, rows         int
	tileWidth, tileHeight float64
	// tileset is the image of a map from tiles.new, and source the file of one from tiles.load.
	tileset, source string
	layers          []layer
	solids          map[uint32]solidTile
	// first is what mods call the top left cell. It is 0, 0 but in Tiled's infinite maps.
	first image.Point
	// walls are solid shapes that belong to no cell, measured from the top left corner.
	walls []rect
}

// layer is a sheet of cells, as large as its map.
type layer struct {
	name string
	// solid makes every tile in it fill its cell, unless the tile has a shape.
	solid            bool
	offsetX, offsetY float64
	// chunks are strings, row by row. In an open map they are the component's own.
	chunks []ecs.Value
}

func (l *layer) chunk(index int) chunk { return chunk(l.chunks[index].Text()) }

// solidTile is the shape of a tile that is solid. With no boxes it fills its cell.
type solidTile struct {
	// frame is where the tile's image lies, from the top left corner of its cell.
	frame rect
	// boxes are measured from the top left corner of the image, and flip with it.
	boxes []rect
}

type rect struct{ x, y, w, h float64 }

// tilemap is an open map: its component, read into a form that is quick to use.
type tilemap struct {
	layout
	entity ecs.Entity
	// stored is the component's list of layers. If that is another list, the map is opened again.
	stored ecs.Value
	// revision counts the edits since it was opened.
	revision int
	solidity solidity
	picture  *picture
}

func (l *layout) check() error {
	switch {
	case l.columns < 1 || l.rows < 1:
		return fmt.Errorf("a map of %d by %d has no cells; give it at least 1 column and 1 row", l.columns, l.rows)
	case l.columns > maxSide || l.rows > maxSide || l.columns*l.rows > maxCells:
		return fmt.Errorf("a map of %d by %d is too large, as the limits are %d cells a side and %d in all; split it into several",
			l.columns, l.rows, maxSide, maxCells)
	case len(l.layers) > maxLayers:
		return fmt.Errorf("a map may have %d tile layers, and this would have %d; merge some", maxLayers, len(l.layers))
	case !(min(l.tileWidth, l.tileHeight) >= minTileSize && max(l.tileWidth, l.tileHeight) <= maxTileSize):
		return fmt.Errorf("the size of a tile must be from 1/64 to %d, not %.14g by %.14g", maxTileSize, l.tileWidth, l.tileHeight)
	}
	return nil
}

func (l *layout) chunkCount() int { return chunksIn(l.columns) * chunksIn(l.rows) }

func (l *layout) holds(column, row int) bool {
	return column >= 0 && row >= 0 && column < l.columns && row < l.rows
}

// locate returns which chunk a cell of the map is in, and where in it.
func (l *layout) locate(column, row int) (index, within int) {
	return row/chunkSide*chunksIn(l.columns) + column/chunkSide, row%chunkSide*chunkSide + column%chunkSide
}

// corner returns the first cell of a chunk.
func (l *layout) corner(index int) (column, row int) {
	across := chunksIn(l.columns)
	return index % across * chunkSide, index / across * chunkSide
}

// at returns a cell, which is empty outside the map.
func (l *layout) at(sheet *layer, column, row int) cell {
	if !l.holds(column, row) {
		return 0
	}
	index, within := l.locate(column, row)
	return sheet.chunk(index).at(within)
}

func (l *layout) emptyLayer(name string) layer {
	return layer{name: name, chunks: slices.Repeat([]ecs.Value{ecs.String("")}, l.chunkCount())}
}

// tilemaps is the tilemap component, and the maps that are open.
type tilemaps struct {
	component *ecs.Component
	layers    *ecs.Field
	group     *ecs.Group
	open      map[ecs.Entity]*tilemap
}

var errDamaged = errors.New("this tilemap has no cells, or they do not fit its size; make maps with tiles.new or tiles.load")

// spawnMap makes a map whose top left corner is at x, y.
func (t *tiles) spawnMap(l *layout, x, y float64) (ecs.Entity, error) {
	if err := l.check(); err != nil {
		return 0, err
	}
	t.host.Spend(len(l.layers) * l.chunkCount())
	return t.world.Spawn(nil,
		ecs.Assignment{Component: t.maps.component, Value: l.value()},
		ecs.Assignment{Component: t.x, Value: ecs.Number(x)},
		ecs.Assignment{Component: t.y, Value: ecs.Number(y)},
		ecs.Assignment{Component: t.solid, Value: ecs.Bool(true)})
}

// open returns an entity's map.
func (t *tiles) open(e ecs.Entity) (*tilemap, error) {
	stored := t.maps.layers.Get(e)
	if m := t.maps.open[e]; m != nil && m.stored == stored {
		return m, nil
	}
	if !t.world.Exists(e) {
		return nil, errors.New("the map has been deleted; check umg.exists(map) first")
	}
	if !t.maps.component.Has(e) {
		return nil, errors.New("the entity is not a map; pass one from tiles.new or tiles.load")
	}
	m := &tilemap{entity: e, stored: stored}
	m.read(t.maps.component.Get(e), stored)
	if !m.intact() {
		return nil, errDamaged
	}
	t.maps.open[e] = m
	t.terrain.rescan = true
	return m, nil
}

// intact guards against a component that a mod made by hand, or a save that was altered.
func (m *tilemap) intact() bool {
	return m.check() == nil && !slices.ContainsFunc(m.layers, func(l layer) bool {
		return len(l.chunks) != m.chunkCount() ||
			slices.ContainsFunc(l.chunks, func(c ecs.Value) bool { return !chunk(c.Text()).valid() })
	})
}

// origin returns where a map's top left corner is. One with no position is at 0, 0.
func (t *tiles) origin(e ecs.Entity) (x, y float64) {
	return or(t.x.Get(e).Float(), 0), or(t.y.Get(e).Float(), 0)
}

// or returns x, or fallback if x stands for nil.
func or(x, fallback float64) float64 {
	if math.IsNaN(x) {
		return fallback
	}
	return x
}
