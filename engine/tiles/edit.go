package tiles

import (
	"fmt"
	"image"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

// firstLayer is the name of the layer that a new map has.
const firstLayer = "main"

type mapOptions struct {
	Columns int     `doc:"How many cells across."`
	Rows    int     `doc:"How many cells down."`
	Size    float64 `doc:"The width and height of a cell, in the world and in the tileset."`
	X       float64 `lua:"x,optional" doc:"Where the top left corner is. The default is 0."`
	Y       float64 `lua:"y,optional"`
	Tileset string  `lua:"tileset,optional" doc:"An image, cut into tiles that are numbered from 1, row by row."`
	Solid   []int   `lua:"solid,optional" doc:"The tiles that are solid, in whatever layer."`
}

func (t *tiles) exposeEditing() {
	t.host.Func(native.Func{Name: "new", Params: []string{"options"}, Writes: true, Go: t.newMap,
		Doc: `Makes an empty map, with one layer called "main", and returns its entity.`})
	t.host.Func(native.Func{Name: "get", Params: []string{"map", "column", "row", "layer?"}, Go: t.get,
		Doc: "Returns the tile in a cell of the first layer, or of the one named. Cells count from 0. It is 0 if empty or outside the map."})
	t.host.Func(native.Func{Name: "set", Params: []string{"map", "column", "row", "tile", "layer?"}, Writes: true, Go: t.set,
		Doc: "Puts a tile in a cell, or empties it with 0. On a map from tiles.new, a new name adds a layer on top."})
	t.host.Func(native.Func{Name: "fill", Params: []string{"map", "column", "row", "columns", "rows", "tile", "layer?"}, Writes: true,
		Go: t.fill, Doc: "Sets each cell of a rectangle, leaving out any that are outside the map."})
	t.host.Func(native.Func{Name: "size", Params: []string{"map"}, Go: t.size,
		Doc: "Returns a map's columns and rows, and the width and height of a cell."})
}

func checkTile(name string, tile, least int) error {
	if tile < least || tile > maxTile {
		return fmt.Errorf("%s must be from %d to %d, not %d", name, least, maxTile, tile)
	}
	return nil
}

func (t *tiles) newMap(o mapOptions) (ecs.Entity, error) {
	l := layout{columns: o.Columns, rows: o.Rows, tileWidth: o.Size, tileHeight: o.Size, tileset: o.Tileset, solids: map[uint32]solidTile{}}
	if err := l.check(); err != nil {
		return 0, err
	}
	if o.Tileset != "" {
		if _, err := t.host.Image(o.Tileset); err != nil {
			return 0, err
		}
	}
	for _, tile := range o.Solid {
		if err := checkTile("each tile in solid", tile, 1); err != nil {
			return 0, err
		}
		l.solids[uint32(tile)] = solidTile{}
	}
	l.layers = []layer{l.emptyLayer(firstLayer)}
	return t.spawnMap(&l, o.X, o.Y)
}

func (t *tiles) size(e ecs.Entity) (columns, rows int, tileWidth, tileHeight float64, err error) {
	m, err := t.open(e)
	if err != nil {
		return 0, 0, 0, 0, err
	}
	return m.columns, m.rows, m.tileWidth, m.tileHeight, nil
}

// findLayer returns the first layer for no name. It is nil for a name that a map
// from tiles.new has yet to be given; in a map from a file, that is a mistake.
func (m *tilemap) findLayer(name string) (*layer, error) {
	if at := slices.IndexFunc(m.layers, func(l layer) bool { return name == "" || l.name == name }); at >= 0 {
		return &m.layers[at], nil
	}
	if m.source == "" || name == "" {
		return nil, nil
	}
	var known []string
	for _, l := range m.layers {
		known = append(known, l.name)
	}
	return nil, fmt.Errorf("the map has no tile layer %.60q%s", name, native.Suggest(name, known))
}

func (m *tilemap) findOrAddLayer(name string) (*layer, error) {
	found, err := m.findLayer(name)
	if found != nil || err != nil {
		return found, err
	}
	if len(m.layers) == maxLayers {
		return nil, fmt.Errorf("the map has %d layers, which is the limit; use one of those", maxLayers)
	}
	m.layers = append(m.layers, m.emptyLayer(name))
	added := &m.layers[len(m.layers)-1]
	m.stored.SetItems(append(m.stored.Items(), added.value()))
	return added, nil
}

func (t *tiles) get(e ecs.Entity, column, row int, layerName string) (uint32, error) {
	m, err := t.open(e)
	if err != nil {
		return 0, err
	}
	sheet, err := m.findLayer(layerName)
	if sheet == nil {
		return 0, err
	}
	return m.at(sheet, column-m.first.X, row-m.first.Y).tile(), nil
}

func (t *tiles) set(e ecs.Entity, column, row int32, tile int, layerName string) error {
	m, err := t.open(e)
	if err != nil {
		return err
	}
	if !m.holds(int(column)-m.first.X, int(row)-m.first.Y) {
		return fmt.Errorf("the cell %d, %d is outside the map; columns go from %d to %d, and rows from %d to %d",
			column, row, m.first.X, m.first.X+m.columns-1, m.first.Y, m.first.Y+m.rows-1)
	}
	return t.fill(e, column, row, 1, 1, tile, layerName)
}

func (t *tiles) fill(e ecs.Entity, column, row, columns, rows int32, tile int, layerName string) error {
	m, err := t.open(e)
	if err != nil {
		return err
	}
	if columns < 0 || rows < 0 {
		return fmt.Errorf("columns and rows must be 0 or more, not %d and %d", columns, rows)
	}
	if err := checkTile("tile", tile, 0); err != nil {
		return err
	}
	sheet, err := m.findOrAddLayer(layerName)
	if err != nil {
		return err
	}
	area := image.Rect(int(column), int(row), int(column)+int(columns), int(row)+int(rows))
	area = area.Sub(m.first).Intersect(image.Rect(0, 0, m.columns, m.rows))
	t.host.Spend(area.Dx() * area.Dy() / chunkSide)
	for top := area.Min.Y / chunkSide * chunkSide; top < area.Max.Y; top += chunkSide {
		for left := area.Min.X / chunkSide * chunkSide; left < area.Max.X; left += chunkSide {
			index, _ := m.locate(left, top)
			part := area.Sub(image.Pt(left, top)).Intersect(image.Rect(0, 0, chunkSide, chunkSide))
			t.fillChunk(m, sheet, index, part, cell(tile))
		}
	}
	return nil
}

func (t *tiles) fillChunk(m *tilemap, sheet *layer, index int, part image.Rectangle, with cell) {
	before := sheet.chunk(index)
	if part.Dx() == 1 && part.Dy() == 1 && before.at(part.Min.Y*chunkSide+part.Min.X) == with {
		return
	}
	var opened cells
	before.unpack(&opened)
	for row := part.Min.Y; row < part.Max.Y; row++ {
		for column := part.Min.X; column < part.Max.X; column++ {
			opened[row*chunkSide+column] = with
		}
	}
	if after := opened.pack(); after != before {
		sheet.chunks[index] = ecs.String(string(after))
		m.revision++
		t.terrain.outdate(m, index)
	}
}
