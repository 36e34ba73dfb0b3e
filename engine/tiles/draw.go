package tiles

import (
	"image"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/tiles/internal/tiled"
)

// Where a map's parts come among entities, whose drawDepth is 0 unless they say otherwise.
const (
	backgroundDepth = -2000
	beneathDepth    = -1000
	aboveDepth      = 1000
)

// picture is all that is kept to draw one map. It is no part of the world.
type picture struct {
	file     *mapFile // nil for a map from tiles.new, or one whose file is broken
	tileset  string
	layers   int
	tilesets []tiled.Placed
	parts    []part
}

// part is a layer, or the background.
type part struct {
	*tiled.Layer
	depth float64
	draw  func(native.Canvas)
}

// plainLayer is how a layer that came from no file looks.
var plainLayer = &tiled.Layer{Visible: true, Tint: [4]float64{1, 1, 1, 1}, Parallax: tiled.Point{X: 1, Y: 1}}

func (t *tiles) declareLooks() {
	t.host.Look(native.Look{Component: t.maps.component, Depths: t.depthsOf, Draw: t.drawPart})
	t.files.tileImage = t.host.Component(ecs.Spec{
		Name: "tileImage", Kind: ecs.KindRecord,
		Doc: "Draws the tile that the entity was in Tiled. tiles.load gives it to those that have no look of their own.",
		Fields: []ecs.Spec{
			{Name: "source", Kind: ecs.KindString, Optional: true, Hidden: true},
			{Name: "object", Kind: ecs.KindNumber, Default: ecs.Number(0), Hidden: true},
		},
	})
	t.host.Look(native.Look{Component: t.files.tileImage, Draw: t.drawTileImage})
}

func (t *tiles) depthsOf(e ecs.Entity, depths []float64) []float64 {
	m, err := t.open(e)
	if err != nil {
		return depths
	}
	tileset := t.maps.component.Field("tileset").Get(e).Text()
	if p := m.picture; p == nil || p.tileset != tileset || p.layers != len(m.layers) {
		m.picture = t.newPicture(m, tileset)
	}
	for _, each := range m.picture.parts {
		depths = append(depths, each.depth)
	}
	return depths
}

func (t *tiles) newPicture(m *tilemap, tileset string) *picture {
	p := &picture{tileset: tileset, layers: len(m.layers)}
	_, p.file, _ = t.fileOf(m.entity) // checkSource has reported any error
	if p.file != nil {
		p.tilesets = p.file.Tilesets
		t.addFileParts(m, p)
		return p
	}
	if tileset != "" {
		sheet, err := t.host.Image(tileset)
		t.host.Report(err)
		if err == nil {
			set := tiled.Sheet(sheet, image.Pt(max(int(m.tileWidth), 1), max(int(m.tileHeight), 1)))
			set.FitsCell = true
			p.tilesets = []tiled.Placed{{FirstGID: 1, Tileset: set}}
		}
	}
	for index := range m.layers {
		p.parts = append(p.parts, part{plainLayer, beneathDepth, t.newGrid(m, p, index).draw})
	}
	return p
}

// addFileParts puts the layers beneath the entities as far as the last one that spawns any, and the rest above.
func (t *tiles) addFileParts(m *tilemap, p *picture) {
	f := p.file
	if f.Background.A > 0 {
		p.parts = append(p.parts, part{plainLayer, backgroundDepth, f.drawBackground})
	}
	lastBeneath := len(f.Layers)
	objects := map[*tiled.Layer][]*mapObject{}
	for _, o := range f.objects {
		if o.spawns != nil {
			lastBeneath = slices.Index(f.Layers, o.layer)
		} else if o.Visible && (o.Shape == tiled.TileShape || o.Shape == tiled.Words) {
			objects[o.layer] = append(objects[o.layer], o)
		}
	}
	grids := 0
	for i, each := range f.Layers {
		next := part{Layer: each, depth: depthOf(each, i > lastBeneath)}
		switch {
		case each.Kind == tiled.Tiles && grids < len(m.layers):
			next.draw = t.newGrid(m, p, grids).draw
			grids++
		case len(objects[each]) > 0:
			next.draw = newScenery(objects[each], each.TopDown).draw
		case each.Image != nil:
			next.draw = newBackdrop(each).draw
		}
		if each.Visible && next.draw != nil {
			p.parts = append(p.parts, next)
		}
	}
}

func depthOf(l *tiled.Layer, above bool) float64 {
	if p := l.Properties.Find("drawDepth"); p != nil {
		if depth, isNumber := p.Value.(float64); isNumber {
			return depth
		}
	}
	if above {
		return aboveDepth
	}
	return beneathDepth
}

// drawPart leaves a part to draw in Tiled's coordinates.
func (t *tiles) drawPart(canvas native.Canvas, at native.Pose) {
	m, err := t.open(at.Entity)
	if err != nil || m.picture == nil || at.Part >= len(m.picture.parts) {
		return
	}
	p, corner := &m.picture.parts[at.Part], m.firstCorner()
	canvas.Translate(at.X-corner.X, at.Y-corner.Y)
	if f := m.picture.file; f != nil {
		centre := viewOf(canvas).Centre()
		canvas.Translate(
			p.Offset.X+float64((centre.X-f.ParallaxOrigin.X)*(1-p.Parallax.X)),
			p.Offset.Y+float64((centre.Y-f.ParallaxOrigin.Y)*(1-p.Parallax.Y)))
	}
	tint(canvas, p.Tint)
	if p.Additive {
		canvas.SetAdditive(true)
	}
	p.draw(canvas)
}

func viewOf(canvas native.Canvas) tiled.Box {
	low, high := canvas.View()
	return tiled.Box{X: low.X, Y: low.Y, W: high.X - low.X, H: high.Y - low.Y}
}

func tint(canvas native.Canvas, by [4]float64) {
	c := canvas.Color()
	canvas.SetColor(native.Color{R: c.R * float32(by[0]), G: c.G * float32(by[1]), B: c.B * float32(by[2]), A: c.A * float32(by[3])})
}

// drawBackground fills the view, as Tiled does.
func (f *mapFile) drawBackground(canvas native.Canvas) {
	tint(canvas, shares(f.Background))
	view := viewOf(canvas)
	canvas.Rectangle(view.X-view.W, view.Y-view.H, 3*view.W, 3*view.H)
}

// milliseconds returns the time that animations show.
func milliseconds(canvas native.Canvas) float64 { return float64(canvas.Time() * 1000) }

func quadOf(img *image.RGBA, part image.Rectangle, corners [4]tiled.Point) native.Quad {
	quad := native.Quad{Image: img, Part: part}
	for i, each := range corners {
		quad.Corners[i] = native.Point(each)
	}
	return quad
}
