package tiles

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

// Maps gives other modules the Lua functions of tiles. A map is an entity. Its cells count
// from 0, 0 at the top left, tile 0 is empty, and the layer "" is its first. Use it only
// from the goroutine that runs the tick.
type Maps struct{ t *tiles }

// MapsOf returns the world's maps, or an error if tiles is not switched on yet.
func MapsOf(host native.Host) (*Maps, error) {
	maps, ok := host.Provided(moduleName).(*Maps)
	if !ok {
		return nil, errors.New(`it builds on tiles; put "tiles" in its Needs`)
	}
	return maps, nil
}

// Grid describes an empty map.
type Grid struct {
	Columns, Rows int
	// Size is a cell's width and height, and X and Y are the top left corner.
	Size, X, Y float64
	// Tileset is an image's name, or empty. It is cut into tiles that are numbered from 1.
	Tileset string
	// Solid lists the tiles that are solid.
	Solid []int
}

// New makes a map with one layer, called "main".
func (m *Maps) New(g Grid) (ecs.Entity, error) { return m.t.newMap(mapOptions(g)) }

// Load makes a map from a Tiled file under a mod's assets/, with Tiled's 0, 0 at x, y,
// and spawns each object whose class names an entity type.
func (m *Maps) Load(name string, x, y float64) (ecs.Entity, error) {
	return m.t.load(name, loadOptions{x, y})
}

// Get returns the tile in a cell, or 0 outside the map.
func (m *Maps) Get(tilemap ecs.Entity, cell image.Point, layer string) (int, error) {
	tile, err := m.t.get(tilemap, cell.X, cell.Y, layer)
	return int(tile), err
}

// Set puts a tile in a cell, which must be in the map. On a map from [Maps.New], a new name adds a layer on top.
func (m *Maps) Set(tilemap ecs.Entity, cell image.Point, tile int, layer string) error {
	if err := m.t.world.Locked(); err != nil {
		return err
	}
	if !cell.In(anyMap) {
		return fmt.Errorf("the cell %d, %d is outside the map", cell.X, cell.Y)
	}
	return m.t.set(tilemap, int32(cell.X), int32(cell.Y), tile, layer)
}

// Fill sets each cell of a rectangle, leaving out any that are outside the map.
func (m *Maps) Fill(tilemap ecs.Entity, cells image.Rectangle, tile int, layer string) error {
	if err := m.t.world.Locked(); err != nil {
		return err
	}
	cells = cells.Intersect(anyMap)
	return m.t.fill(tilemap, int32(cells.Min.X), int32(cells.Min.Y), int32(cells.Dx()), int32(cells.Dy()), tile, layer)
}

// anyMap holds every cell that there can be, and has sides that fit in 32 bits.
var anyMap = image.Rect(math.MinInt32/2, math.MinInt32/2, math.MaxInt32/2, math.MaxInt32/2)

// Bounds returns a map's cells. Those of an endless Tiled map need not start at 0, 0.
func (m *Maps) Bounds(tilemap ecs.Entity) (image.Rectangle, error) {
	opened, err := m.t.open(tilemap)
	if err != nil {
		return image.Rectangle{}, err
	}
	return image.Rect(0, 0, opened.columns, opened.rows).Add(opened.first), nil
}

// CellAt returns the cell at a point of the world, which may be outside the map.
func (m *Maps) CellAt(tilemap ecs.Entity, x, y float64) (cell image.Point, err error) {
	if err := checkNumbers(x, y); err != nil {
		return cell, err
	}
	cell.X, cell.Y, err = m.t.cellAt(tilemap, x, y)
	return cell, err
}

// IsSolid says whether a solid tile of any map is at a point of the world.
func (m *Maps) IsSolid(x, y float64) bool {
	err := checkNumbers(x, y)
	m.t.host.Report(err)
	return err == nil && m.t.isSolid(x, y)
}

// Path returns points that end at the goal, each in a clear straight line from the one
// before for a body of this radius, or nil if there is no way. It
// allocates; to lead a crowd, give it the component chase.
func (m *Maps) Path(from, to native.Point, radius float64) ([]native.Point, error) {
	if err := checkNumbers(from.X, from.Y, to.X, to.Y, radius); err != nil {
		return nil, err
	}
	way, err := m.t.path(from.X, from.Y, to.X, to.Y, pathOptions{radius})
	if way == nil {
		return nil, err
	}
	points := make([]native.Point, len(*way))
	for i, p := range *way {
		points[i] = native.Point(p)
	}
	return points, nil
}

// checkNumbers refuses what could never come from Lua.
func checkNumbers(xs ...float64) error {
	for _, x := range xs {
		if math.IsNaN(x) {
			return errors.New("a place on a map is NaN; give a number")
		}
	}
	return nil
}
