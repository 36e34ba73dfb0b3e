package tiles

import (
	"image"
	"io/fs"
	"path"
	"strings"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/tiles/internal/tiled"
)

// mapFiles is the Tiled maps of a game's mods.
type mapFiles struct {
	find func(name string) (native.File, error)
	// read has each file that has been asked for, by its source.
	read map[string]*mapFile
	// loaded is on each map that came from a file; see reload.go.
	loaded *ecs.Component
	// tileImage is on the objects that were spawned and have no other look.
	tileImage *ecs.Component
}

// mapFile is a file that has been read. Only cells, solids and spawned objects go
// into the world: all that is merely drawn stays here, and is read again with a save.
type mapFile struct {
	*tiled.Map
	err     error
	mod     string
	layout  layout
	objects []*mapObject
	byKey   map[int]*mapObject
}

type loadOptions struct {
	X float64 `lua:"x,optional" doc:"Where Tiled's 0, 0 goes in the world. The default is 0."`
	Y float64 `lua:"y,optional"`
}

func (t *tiles) declareFiles() {
	t.files.read = map[string]*mapFile{}
	t.files.find = t.host.Assets(native.AssetKind{Noun: "map", Formats: "Tiled .tmx or .tmj", Is: isMap, Check: t.checkFile})
	t.declareLoaded()
	t.host.Func(native.Func{Name: "load", Params: []string{"name", "options?"}, Writes: true, Go: t.load,
		Doc: "Makes a map from a Tiled file under assets/, spawns each object whose class names an entity type, and returns the map's entity."})
	t.host.Func(native.Func{Name: "objects", Params: []string{"map"}, Go: t.objects,
		Doc: "Lists all the objects of a map's file, in its order. A map from tiles.new has none."})
	t.host.Func(native.Func{Name: "properties", Params: []string{"map"}, Go: t.mapProperties,
		Doc: "Returns a table of the custom properties of the map itself."})
}

func isMap(file native.File) bool {
	switch strings.ToLower(path.Ext(file.Path)) {
	case ".tmx", ".tmj":
		return true
	case ".json":
		data, _ := fs.ReadFile(file.Root, file.Path) // what cannot be read is no map
		return tiled.IsJSONMap(data)
	}
	return false
}

func (t *tiles) checkFile(file native.File) error {
	f := t.readFile(file)
	delete(t.files.read, f.layout.source) // a game's maps need not all fit in memory
	if f.err != nil {
		return f.err
	}
	return t.checkObjects(f)
}

func (t *tiles) load(name string, at loadOptions) (ecs.Entity, error) {
	f, err := t.fileNamed(name)
	if err == nil {
		err = t.checkObjects(f)
	}
	if err != nil {
		return 0, err
	}
	corner := f.layout.firstCorner()
	e, err := t.spawnMap(&f.layout, at.X+corner.X, at.Y+corner.Y)
	if err != nil {
		return 0, err
	}
	return e, t.populate(e, f, nil)
}

func (t *tiles) fileNamed(name string) (*mapFile, error) {
	if f := t.files.read[name]; f != nil {
		return f, f.err
	}
	file, err := t.files.find(name)
	if err != nil {
		return nil, err
	}
	f := t.readFile(file)
	return f, f.err
}

// fileOf returns a map's file, or nil if it came from none.
func (t *tiles) fileOf(e ecs.Entity) (*tilemap, *mapFile, error) {
	m, err := t.open(e)
	if err != nil || m.source == "" {
		return m, nil, err
	}
	f, err := t.fileNamed(m.source)
	if err != nil {
		return m, nil, err
	}
	return m, f, nil
}

func (t *tiles) readFile(file native.File) *mapFile {
	source := file.Mod + ":" + file.Path
	if f := t.files.read[source]; f != nil {
		return f
	}
	f := &mapFile{mod: file.Mod, layout: layout{source: source}}
	t.files.read[source] = f
	f.Map, f.err = tiled.Read(tiled.Source{Name: file.Mod, Files: file.Root, Image: func(name string) (*image.RGBA, error) {
		return t.host.ImageFile(native.File{Mod: file.Mod, Root: file.Root, Path: name})
	}}, file.Path)
	if f.err == nil {
		f.err = f.layOut()
	}
	if f.err == nil {
		f.err = t.listObjects(f)
	}
	return f
}

// firstCorner returns where the top left cell is, from Tiled's 0, 0.
func (l *layout) firstCorner() tiled.Point {
	return tiled.Point{X: float64(float64(l.first.X) * l.tileWidth), Y: float64(float64(l.first.Y) * l.tileHeight)}
}

// zeroOf returns where Tiled's 0, 0 is in the world.
func (t *tiles) zeroOf(m *tilemap) tiled.Point {
	x, y := t.origin(m.entity)
	corner := m.firstCorner()
	return tiled.Point{X: x - corner.X, Y: y - corner.Y}
}

// layOut fills in the layout's cells and solid tiles.
func (f *mapFile) layOut() error {
	l := &f.layout
	l.first = f.Cells.Min
	l.columns, l.rows = f.Cells.Dx(), f.Cells.Dy()
	l.tileWidth, l.tileHeight = f.TileWidth, f.TileHeight
	var sheets []*tiled.Layer
	for _, each := range f.Layers {
		if each.Kind == tiled.Tiles {
			sheets = append(sheets, each)
			l.layers = append(l.layers, layer{name: each.Name, solid: each.Properties.Is("solid"), offsetX: each.Offset.X, offsetY: each.Offset.Y})
		}
	}
	if err := l.check(); err != nil {
		return f.Errorf("%v", err)
	}
	for i, sheet := range sheets {
		l.layers[i].chunks = l.packChunks(sheet.Chunks)
		sheet.Chunks = nil
	}
	return f.findSolids()
}

func (l *layout) packChunks(from []tiled.Chunk) []ecs.Value {
	opened := map[int]*cells{}
	for _, c := range from {
		corner, width := c.Cells.Min.Sub(l.first), c.Cells.Dx()
		for i, gid := range c.GIDs {
			if gid == 0 {
				continue
			}
			index, within := l.locate(corner.X+i%width, corner.Y+i/width)
			if opened[index] == nil {
				opened[index] = &cells{}
			}
			opened[index][within] = cell(gid)
		}
	}
	chunks := l.emptyLayer("").chunks
	for index, each := range opened {
		chunks[index] = ecs.String(string(each.pack()))
	}
	return chunks
}

// maxDescribed bounds the work of a map that lists one large tileset many times.
const maxDescribed = 1 << 20

// findSolids covers the tiles that are not in use too, as they may be set in play.
func (f *mapFile) findSolids() error {
	f.layout.solids = map[uint32]solidTile{}
	described := 0
	for i, set := range f.Tilesets {
		end := maxTile
		if i+1 < len(f.Tilesets) {
			end = int(f.Tilesets[i+1].FirstGID)
		}
		for id, tile := range set.Described {
			described += 1 + len(tile.Boxes)
			number := int(set.FirstGID) + id
			if number < end && tile.Image != nil && isSolid(tile.Properties, tile) {
				f.layout.solids[uint32(number)] = f.shapeOf(tile)
			}
		}
		if described > maxDescribed {
			return f.Errorf("the tilesets have more than %d tiles and collision boxes with data of their own; use fewer", maxDescribed)
		}
	}
	return nil
}

// isSolid goes by the property if there is one, so that solid = false overrules a tile's shapes.
func isSolid(properties tiled.Properties, tile *tiled.Tile) bool {
	if properties.Find("solid") != nil {
		return properties.Is("solid")
	}
	return len(tile.Boxes) > 0
}

func (f *mapFile) shapeOf(tile *tiled.Tile) (shape solidTile) {
	frame := tile.InCell(tiled.Point{X: f.TileWidth, Y: f.TileHeight})
	shape.frame = rect{frame.X, frame.Y, frame.W, frame.H}
	scaleX, scaleY := frame.W/float64(tile.Part.Dx()), frame.H/float64(tile.Part.Dy())
	for _, b := range tile.Boxes {
		shape.boxes = append(shape.boxes, rect{float64(b.X * scaleX), float64(b.Y * scaleY), float64(b.W * scaleX), float64(b.H * scaleY)})
	}
	return shape
}

func (t *tiles) mapProperties(e ecs.Entity) (ecs.Value, error) {
	_, f, err := t.fileOf(e)
	if f == nil {
		return t.world.NewTable(nil), err
	}
	return t.plainValue(f.Properties, objectNumber), nil
}
