package tiled

import (
	"image"
	"sort"
)

// Tileset is a sheet that is cut into tiles, or a collection of images.
type Tileset struct {
	// Offset moves each tile from where it would be drawn.
	Offset Point
	// Anchor is the point of a tile object that its x and y give, as shares of its size.
	Anchor Point
	// FitsCell scales the tiles of a tile layer to the map's cells, and
	// KeepsAspect centres a tile that is resized rather than stretching it.
	FitsCell, KeepsAspect bool
	// Described is the tiles that have more than a place on the sheet, by id.
	Described map[int]*Tile
	// Largest is the greatest width and height of a tile.
	Largest image.Point

	sheet                           *image.RGBA
	margin, spacing, columns, count int
}

// Placed is a tileset as a map or a template numbers it.
type Placed struct {
	FirstGID uint32
	*Tileset
}

// Tile is one tile.
type Tile struct {
	Set        *Tileset
	Image      *image.RGBA
	Part       image.Rectangle
	Class      string
	Properties Properties
	// Frames is its animation, if any.
	Frames []Frame
	// Boxes are its collision shapes, from the top left corner of its image.
	Boxes []Box
}

// Frame is a step of an animation.
type Frame struct {
	Tile Tile
	// End is when it ends, in milliseconds from the start of the first.
	End float64
}

var anchors = []string{"unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"}

// Sheet returns a tileset of one image that is cut into tiles.
func Sheet(img *image.RGBA, tileSize image.Point) *Tileset {
	set := &Tileset{Largest: tileSize}
	set.cut(img)
	return set
}

func (s *Tileset) cut(sheet *image.RGBA) {
	fit := func(length, tile int) int { return max(length-s.margin+s.spacing, 0) / (tile + s.spacing) }
	s.sheet = sheet
	s.columns = fit(sheet.Rect.Dx(), s.Largest.X)
	s.count = s.columns * fit(sheet.Rect.Dy(), s.Largest.Y)
}

// tile returns the tile with an id, whose Image is nil if there is none.
func (s *Tileset) tile(id int) Tile {
	if described := s.Described[id]; described != nil {
		return *described
	}
	if id >= s.count {
		return Tile{Set: s}
	}
	corner := image.Pt(s.margin+id%s.columns*(s.Largest.X+s.spacing), s.margin+id/s.columns*(s.Largest.Y+s.spacing))
	return Tile{Set: s, Image: s.sheet, Part: image.Rectangle{Max: s.Largest}.Add(corner)}
}

// Find returns the tile with a number among tilesets that rise by their first
// gid. Its Image is nil if there is none.
func Find(sets []Placed, number uint32) Tile {
	after := sort.Search(len(sets), func(i int) bool { return sets[i].FirstGID > number })
	if after == 0 {
		return Tile{}
	}
	return sets[after-1].tile(int(number - sets[after-1].FirstGID))
}

func (m *Map) hasTile(number uint32) bool { return Find(m.Tilesets, number).Image != nil }

// At returns the frame that an animated tile shows at a time, and when that
// frame ends. Both are in milliseconds.
func (t *Tile) At(time float64) (shown *Tile, until float64) {
	length := t.Frames[len(t.Frames)-1].End
	start := float64(float64(int64(time/length)) * length)
	at := sort.Search(len(t.Frames)-1, func(i int) bool { return start+t.Frames[i].End > time })
	return &t.Frames[at].Tile, start + t.Frames[at].End
}

// placeTileset reads a tileset that is written in place, or follows a reference to one.
func (r *reader) placeTileset(e *element) Placed {
	first := uint32(e.size("firstgid"))
	if !e.has("source") {
		return Placed{first, r.readTileset(e)}
	}
	file := r.locate(e, "tileset", e.text("source", ""))
	if r.tilesets[file] == nil {
		root := r.open(e.Position, file, "tileset")
		if root.has("source") {
			root.failf("this tileset only refers to another; in the map, choose the one that has the tiles")
		}
		r.tilesets[file] = r.readTileset(root)
	}
	return Placed{first, r.tilesets[file]}
}

func (r *reader) readTileset(e *element) *Tileset {
	set := &Tileset{
		Anchor:      Point{0, 1},
		FitsCell:    e.choice("tilerendersize", "tile", "grid") == 1,
		KeepsAspect: e.choice("fillmode", "stretch", "preserve-aspect-fit") == 1,
		Described:   map[int]*Tile{},
		margin:      e.count("margin", 0),
		spacing:     e.count("spacing", 0),
	}
	if at := e.choice("objectalignment", anchors...) - 1; at >= 0 {
		set.Anchor = Point{float64(at%3) / 2, float64(at/3) / 2}
	}
	if offset := e.child("tileoffset"); offset != nil {
		set.Offset = Point{offset.number("x", 0), offset.number("y", 0)}
	}
	// The image's real size counts, as in Tiled: the one in the file may be stale.
	if sheet := r.readImage(e.child("image")); sheet != nil {
		set.Largest = image.Pt(e.size("tilewidth"), e.size("tileheight"))
		set.cut(sheet)
	}
	for child := range e.all("tile") {
		r.describeTile(set, child)
	}
	for child := range e.all("tile") {
		set.animate(child)
	}
	return set
}

func (r *reader) describeTile(set *Tileset, e *element) {
	id := e.count("id", 0)
	tile := set.tile(id)
	if own := r.readImage(e.child("image")); own != nil {
		size := image.Pt(e.count("width", own.Rect.Dx()), e.count("height", own.Rect.Dy()))
		tile.Image = own
		tile.Part = image.Rectangle{Max: size}.Add(image.Pt(e.count("x", 0), e.count("y", 0))).Intersect(own.Rect)
		if set.sheet == nil {
			set.Largest = image.Pt(max(set.Largest.X, tile.Part.Dx()), max(set.Largest.Y, tile.Part.Dy()))
		}
		if tile.Part.Empty() {
			e.failf("this tile's rectangle is outside its image; correct its Image Rect in Tiled")
		}
	}
	if class := e.class(); class != "" {
		tile.Class = class
	}
	tile.Properties = r.over(e.Position, r.readProperties(e), tile.Properties)
	if shapes := e.child("objectgroup"); shapes != nil {
		tile.Boxes = r.readShapes(shapes)
	}
	set.Described[id] = &tile
}

func (s *Tileset) animate(e *element) {
	var frames []Frame
	end := 0.0
	for frame := range e.child("animation").all("frame") {
		shown := s.tile(frame.count("tileid", 0))
		if shown.Image == nil {
			frame.failf("this frame shows tile %d, which the tileset lacks; remove it in Tiled's animation editor", frame.count("tileid", 0))
		}
		end += float64(frame.count("duration", 0))
		frames = append(frames, Frame{shown, end})
	}
	if end > 0 {
		s.Described[e.count("id", 0)].Frames = frames
	}
}
