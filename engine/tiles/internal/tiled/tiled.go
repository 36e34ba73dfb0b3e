// Package tiled reads orthogonal maps as the Tiled editor saves them, in XML or
// JSON, with the tilesets, templates and images that they refer to.
//
// Start at tiled.go. xml.go and json.go both give a tree of elements, in XML's
// shape, from which layer.go, tileset.go, object.go and property.go read a [Map].
// place.go and shapes.go say where things are drawn and what they block.
package tiled

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"slices"

	"github.com/klauspost/compress/zstd"
)

// The limits of one map, with all the files that it refers to.
const (
	maxBytes    = 128 << 20
	maxElements = 1 << 20
	maxDepth    = 128
	maxGroups   = 32 // inside one another
	maxLayers   = 1024
	maxObjects  = 100_000
	maxTilesets = 1024
	// maxCells counts those of every layer.
	maxCells = 16 << 20
	// maxProperties counts an object's inherited ones each time.
	maxProperties    = 2 << 20
	maxOwnProperties = 1024 // of one thing
	// maxOwnPixels bounds the images that are embedded, or have a clear colour.
	maxOwnPixels = 32 << 20
	maxImageSide = 4096
	// farthest bounds coordinates, sizes and counts.
	farthest = 1 << 28
)

// Source is the mod that a map is in.
type Source struct {
	// Name starts each path in an error.
	Name  string
	Files fs.FS
	// Image decodes one of the files.
	Image func(path string) (*image.RGBA, error)
}

// Map is a map with all its references followed, and its groups flattened.
type Map struct {
	Position
	// Cells is the box round the map. In an infinite one it may start anywhere.
	Cells                 image.Rectangle
	TileWidth, TileHeight float64
	// Leftward and Upward give the order in which cells are drawn.
	Leftward, Upward bool
	Background       color.NRGBA
	ParallaxOrigin   Point
	// Tilesets rise by their first gid, and Layers go from back to front.
	Tilesets   []Placed
	Layers     []*Layer
	Properties Properties
}

// Point is a place or a distance, in pixels.
type Point struct{ X, Y float64 }

// Position is a line of a file.
type Position struct {
	File string
	Line int
}

// Errorf returns an error that starts with the position.
func (p Position) Errorf(format string, args ...any) error {
	return &Error{p, fmt.Sprintf(format, args...)}
}

// Error is a mistake in a file, or something in it that umg cannot do.
type Error struct {
	Position
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message) }

// failf ends the reading. Read recovers the error, which spares every attribute a check.
func (p Position) failf(format string, args ...any) { panic(p.Errorf(format, args...)) }

// reader is the state of one call of Read.
type reader struct {
	Source
	tilesets             map[string]*Tileset // by path
	templates            map[string]*Object
	cleared              map[clearedImage]*image.RGBA
	zstd                 *zstd.Decoder
	infinite, inTemplate bool

	bytes, elements, cells, objects, properties, pixels int // so far
}

// Read reads the map at a path of the source. A failure is an [*Error].
func Read(source Source, path string) (m *Map, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Error:
			m, err = nil, cause
		default:
			panic(cause)
		}
	}()
	r := &reader{
		Source:   source,
		tilesets: map[string]*Tileset{}, templates: map[string]*Object{}, cleared: map[clearedImage]*image.RGBA{},
	}
	return r.readMap(r.open(r.start(path), path, "map")), nil
}

func (r *reader) readMap(e *element) *Map {
	if orientation := e.text("orientation", "orthogonal"); orientation != "orthogonal" {
		e.failf("this map is %.30s, and umg has only orthogonal maps; in Tiled, set Orientation to Orthogonal under Map > Map Properties", orientation)
	}
	order := e.choice("renderorder", "right-down", "right-up", "left-down", "left-up")
	m := &Map{
		Position:       e.Position,
		TileWidth:      float64(e.size("tilewidth")),
		TileHeight:     float64(e.size("tileheight")),
		Leftward:       order >= 2,
		Upward:         order%2 == 1,
		Background:     e.color("backgroundcolor", color.NRGBA{}),
		ParallaxOrigin: Point{e.number("parallaxoriginx", 0), e.number("parallaxoriginy", 0)},
		Properties:     r.readProperties(e),
	}
	for child := range e.all("tileset") {
		if len(m.Tilesets) == maxTilesets {
			child.failf("a map may have %d tilesets; remove those that it does not use", maxTilesets)
		}
		m.Tilesets = append(m.Tilesets, r.placeTileset(child))
	}
	slices.SortStableFunc(m.Tilesets, func(a, b Placed) int { return cmp.Compare(a.FirstGID, b.FirstGID) })
	r.infinite = e.flag("infinite", false)
	r.readLayers(m, e, &topGroup, 0)
	m.Cells = r.boundsOf(m, e)
	return m
}

func (r *reader) boundsOf(m *Map, e *element) (cells image.Rectangle) {
	for _, layer := range m.Layers {
		for _, chunk := range layer.Chunks {
			cells = cells.Union(chunk.Cells)
		}
	}
	if cells.Empty() || !r.infinite {
		cells = cells.Union(image.Rect(0, 0, e.size("width"), e.size("height")))
	}
	return cells
}
