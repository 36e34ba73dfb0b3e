package tiles

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/tiles/internal/tiled"
)

// scenery is the tile and text objects of a layer that are not entities, in drawing order.
type scenery []prop

type prop struct {
	*tiled.Object
	// All of it lies within radius of its centre.
	centre tiled.Point
	radius float64
}

func newScenery(objects []*mapObject, topDown bool) (s scenery) {
	for _, o := range objects {
		frame := o.Frame()
		radius := math.Abs(frame.W) + math.Abs(frame.H)
		if o.Shape == tiled.Words {
			radius = math.Inf(1) // our font may overflow its box
		}
		s = append(s, prop{o.Object, o.Place(frame.Centre()), radius})
	}
	if topDown {
		slices.SortStableFunc(s, func(a, b prop) int { return cmp.Compare(a.At.Y, b.At.Y) })
	}
	return s
}

func (s scenery) draw(canvas native.Canvas) {
	view, layerColor := viewOf(canvas), canvas.Color()
	middle := view.Centre()
	for _, o := range s {
		if math.Abs(o.centre.X-middle.X)-o.radius > view.W/2 || math.Abs(o.centre.Y-middle.Y)-o.radius > view.H/2 {
			continue
		}
		canvas.SetColor(layerColor)
		tint(canvas, [4]float64{1, 1, 1, o.Opacity})
		if o.Shape == tiled.Words {
			canvas.Isolated(func() { drawWords(canvas, o.Object) })
			continue
		}
		shown, corners := shownTile(canvas, o.Object)
		for i, each := range corners {
			corners[i] = o.Place(each)
		}
		canvas.Quad(quadOf(shown.Image, shown.Part, corners))
	}
}

// shownTile returns what a tile object shows now, and its corners before it is turned and placed.
func shownTile(canvas native.Canvas, o *tiled.Object) (shown *tiled.Tile, corners [4]tiled.Point) {
	shown = &o.Tile
	if shown.Frames != nil {
		shown, _ = shown.At(milliseconds(canvas))
	}
	return shown, o.FrameOf(shown).Corners(o.GID)
}

var alignments = []string{"left", "center", "right"}

func drawWords(canvas native.Canvas, o *tiled.Object) {
	text := o.Text
	style := native.TextStyle{Size: text.Size, Align: alignments[int(2*text.Align.X)]}
	if text.Mono {
		style.Font = "mono"
	} else if text.Bold {
		style.Font = "bold"
	}
	if text.Wrap {
		style.Wrap = o.Size.X
	}
	top := 0.0
	if text.Align.Y > 0 {
		_, height := canvas.Measure(text.Words, style)
		top = (o.Size.Y - height) * text.Align.Y
	}
	canvas.Translate(o.At.X, o.At.Y)
	canvas.Rotate(o.Radians())
	tint(canvas, shares(text.Color))
	canvas.Text(text.Words, o.Size.X*text.Align.X, top, style)
}

func shares(c color.NRGBA) [4]float64 {
	return [4]float64{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255, float64(c.A) / 255}
}

// drawTileImage draws an entity as the tile object that it came from.
func (t *tiles) drawTileImage(canvas native.Canvas, at native.Pose) {
	f, err := t.fileNamed(t.files.tileImage.Field("source").Get(at.Entity).Text())
	if err != nil {
		return
	}
	o := f.byKey[int(t.files.tileImage.Field("object").Float(at.Entity))]
	if o == nil || o.Shape != tiled.TileShape {
		return
	}
	shown, corners := shownTile(canvas, o.Object)
	centre := o.Frame().Centre()
	canvas.Translate(at.X, at.Y)
	canvas.Rotate(at.Rot)
	scale := t.scaleOf(at, "scale")
	canvas.Scale(scale*t.scaleOf(at, "scaleX"), scale*t.scaleOf(at, "scaleY"))
	canvas.Translate(-centre.X, -centre.Y)
	tint(canvas, [4]float64{1, 1, 1, o.Opacity})
	canvas.Quad(quadOf(shown.Image, shown.Part, corners))
}

func (t *tiles) scaleOf(at native.Pose, name string) float64 {
	if c := t.world.FindComponent(name); c != nil {
		return or(c.Get(at.Entity).Float(), 1)
	}
	return 1
}
