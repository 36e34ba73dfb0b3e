// Package render draws a group of entities in order of depth, straight from
// their columns, with particles among them.
//
// It reads these components, each of which may be absent: x, y, rot, drawDepth,
// image, scale, scaleX, scaleY, color, opacity, additive and hidden, and for
// overlays the records circle and text. It changes nothing in the world.
//
// Start at render.go. columns.go finds the components, overlay.go draws circles
// and text, looks.go and styles.go what native modules add, ysort.go sorts by y,
// and motion.go moves entities smoothly between ticks.
package render

import (
	"math"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/content/asset"
	"github.com/umg/umg/internal/media/draw"
	"github.com/umg/umg/internal/media/typeset"
)

// Hooks are what the scripting language adds to drawing a group.
type Hooks struct {
	// Color reads a value of the color component.
	Color func(ecs.Value) (draw.Color, error)
	// Report is told of the first component of the wrong type, which is ignored.
	// The type is nil for an entity that has none.
	Report func(*ecs.Type, error)
	// Plan says what is drawn over the images of this entity's archetype: these
	// overlays in turn, or, if it is scripted, whatever Draw draws.
	Plan func(ecs.Entity) (overlays []Overlay, scripted bool)
	// Draw adds to an entity, over its image. The canvas is shifted so that the
	// entity's x and y fall where it is shown, between two ticks.
	Draw func(ecs.Entity)
	// Text returns an entity's text where that is not a string, a number or a boolean.
	Text func(ecs.Entity) string
	// Zoom is the camera's, which text may undo.
	Zoom float64
	// Between has [Renderer.DrawOverlay] draw where the entity is shown, as the canvas is not shifted there.
	Between bool
}

// Renderer draws one world.
type Renderer struct {
	Fonts     *typeset.Library
	Particles Particles

	world   *ecs.World
	assets  *asset.Library
	canvas  *draw.Canvas
	between float64
	motion  motion

	frame       uint64                     // counts the calls of Begin
	images      map[string]*native.Picture // by name
	interned    []*stamp                   // for this frame, by the number of an interned name
	placeholder *native.Picture
	styles      []native.ImageStyle
	pictures    []*native.Picture // those of all the tables

	byY      ySorter
	tables   []tableColumns
	runs     []run
	looks    []Look
	parts    []part
	covering []item    // the parts that do not sort by y
	depths   []float64 // of one entity's parts
	order    sorter
	hooks    Hooks
	reported bool
	drawing  bool

	lastColorName string
	lastColor     draw.Color
	// inHook is the table of the entity that Hooks.Draw is running for.
	inHook *tableColumns
}

// New returns a renderer for a world.
func New(world *ecs.World, assets *asset.Library) *Renderer {
	return &Renderer{Fonts: typeset.NewLibrary(assets), world: world, assets: assets, images: map[string]*native.Picture{}, placeholder: wholePicture(asset.Placeholder)}
}

// Begin starts a frame that shows a share of the last tick as done, at a time in seconds.
func (r *Renderer) Begin(canvas *draw.Canvas, between, now float64) {
	r.canvas, r.between = canvas, between
	r.forgetSprites()
	r.Particles.begin(canvas, now)
}

func (r *Renderer) forgetSprites() {
	r.frame++
	clear(r.interned)
}

// run is neighbouring rows of one table that have the same depth.
type run struct{ table, first, end int32 }

// Draw draws a group: lower depths first, and equal ones in the group's order.
func (r *Renderer) Draw(group *ecs.Group, hooks Hooks) error {
	if r.drawing {
		return errNested
	}
	r.hooks = hooks
	r.reported = false
	r.drawing = true
	defer func() {
		r.drawing = false
		r.inHook = nil
	}()
	defer r.canvas.Restore(r.canvas.Isolate())
	r.motion.watch(group)
	r.collect(group)
	covering := r.collectParts()
	// Within a depth, plain images come first, then all that sorts by y, then the other parts.
	r.byY.release(&r.order)
	r.order.items = append(r.order.items, covering...)
	tint := r.canvas.Color()
	bursts := r.Particles.byDepth()
	for _, item := range r.order.sorted() {
		if len(bursts) > 0 && bursts[0].key < item.key {
			bursts = r.Particles.drawBelow(bursts, item.key, tint)
		}
		switch item.kind {
		case runItem:
			next := r.runs[item.index]
			r.drawRows(&r.tables[next.table], int(next.first), int(next.end), tint)
		case partItem:
			r.drawPart(r.parts[item.index], tint)
		case figureItem:
			r.drawFigure(&r.byY.figures[item.index], tint)
		}
	}
	r.Particles.drawBelow(bursts, math.MaxUint64, tint)
	r.Particles.drawStopped(tint)
	return nil
}

// collect splits the group into runs, of which there are few unless depths vary.
func (r *Renderer) collect(group *ecs.Group) {
	r.tables = r.tables[:0]
	r.runs = r.runs[:0]
	r.pictures = r.pictures[:0]
	r.order.items = r.order.items[:0]
	r.byY.begin(r.canvas)
	for _, table := range group.Tables() {
		if table.Len() == 0 {
			continue
		}
		r.tables = append(r.tables, r.columnsOf(table))
		t := &r.tables[len(r.tables)-1]
		if r.hooks.Plan != nil {
			t.overlays, t.scripted = r.hooks.Plan(table.Entities()[0])
		}
		t.styled = r.styleColumnsOf(table)
		if t.styled.ySort != nil {
			r.collectRows(t)
		} else {
			r.collectRuns(t)
		}
	}
}

func (r *Renderer) collectRuns(t *tableColumns) {
	for first, rows := 0, t.table.Len(); first < rows; {
		end := t.depth.endOfRun(first, rows)
		r.order.add(r.newRun(t, first, end))
		first = end
	}
}

// collectRows is collectRuns for a table in which each row may have a place of its own.
func (r *Renderer) collectRows(t *tableColumns) {
	onlyImages := !t.scripted && len(t.overlays) == 0 && t.styled.flashStrength == nil
	style := r.styleAt(t, 0)
	for row := range t.table.Len() {
		switch {
		case !t.sortsByY(row):
			r.order.add(r.newRun(t, row, row+1))
		case !onlyImages:
			r.byY.hold(t, row, r.newRun(t, row, row+1))
		default:
			if t.styleVaries {
				style = r.styleAt(t, row)
			}
			r.holdFigure(t, row, &style)
		}
	}
}

// newRun is for rows of t, which is the last of the tables so far.
func (r *Renderer) newRun(t *tableColumns, first, end int) item {
	r.runs = append(r.runs, run{int32(len(r.tables) - 1), int32(first), int32(end)})
	return newItem(t.depth.at(first), runItem, len(r.runs)-1)
}

func (r *Renderer) drawRows(t *tableColumns, first, end int, tint draw.Color) {
	entities, canvas := t.table.Entities(), r.canvas
	plain := t.styled.plain()
	var style style
	for row := first; row < end; row++ {
		if row == first || t.styleVaries {
			style = r.styleAt(t, row)
			canvas.SetColor(tint.Times(style.color))
			canvas.SetAdditive(style.additive)
		}
		if style.hidden {
			continue
		}
		now := pose{t.x.at(row), t.y.at(row), t.rot.at(row)}
		shown := r.motion.between(entities[row], now, r.between)
		if !plain {
			r.drawStyled(t, row, &style, shown)
		} else if style.image != nil {
			canvas.Stamp(&style.image.Sprite, shown.x, shown.y, shown.rot, style.scaleX, style.scaleY)
		}
		if t.scripted || len(t.overlays) > 0 {
			r.drawOver(t, row, shown.x-now.x, shown.y-now.y)
		}
	}
}

// drawOver adds to an entity's image, shifted from its place to where it is shown.
func (r *Renderer) drawOver(t *tableColumns, row int, shiftX, shiftY float64) {
	mark := r.canvas.Isolate()
	r.canvas.Translate(shiftX, shiftY)
	if t.scripted {
		r.inHook = t
		r.Particles.shiftX, r.Particles.shiftY = shiftX, shiftY
		r.hooks.Draw(t.table.Entities()[row])
		r.Particles.shiftX, r.Particles.shiftY = 0, 0
		r.inHook = nil
	} else {
		for _, overlay := range t.overlays {
			r.drawOverlay(overlay, t, row)
		}
	}
	r.canvas.Restore(mark)
}
