// Package render draws a group of entities in order of depth, straight from
// their columns, with particles among them.
//
// It reads these components, each of which may be absent: x, y, rot, drawDepth,
// image, scale, scaleX, scaleY, color, opacity, additive and hidden. It changes
// nothing in the world.
//
// Start at render.go. look.go reads the columns, and motion.go moves entities
// smoothly between ticks.
package render

import (
	"math"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/content/asset"
	"github.com/umg/umg/internal/media/draw"
)

// Hooks are what the scripting language adds to drawing a group.
type Hooks struct {
	// Color reads a value of the color component.
	Color func(ecs.Value) (draw.Color, error)
	// Report is told of the first component of the wrong type, which is ignored.
	// The type is nil for an entity that has none.
	Report func(*ecs.Type, error)
	// Wants says whether Draw has anything to do for entities of this one's archetype.
	Wants func(ecs.Entity) bool
	// Draw adds to an entity, over its image. The canvas is shifted so that the
	// entity's x and y fall where it is shown, between two ticks.
	Draw func(ecs.Entity)
}

// Renderer draws one world.
type Renderer struct {
	Particles Particles

	world   *ecs.World
	assets  *asset.Library
	canvas  *draw.Canvas
	between float64
	motion  motion

	images   map[string]*asset.Image // nil for a name that gives none
	sprites  map[string]*draw.Sprite // for this frame
	interned []*draw.Sprite          // the same, by the number of an interned name
	looks    []look
	runs     []run
	order    sorter
	hooks    Hooks
	reported bool
	drawing  bool
}

// New returns a renderer for a world.
func New(world *ecs.World, assets *asset.Library) *Renderer {
	return &Renderer{world: world, assets: assets, images: map[string]*asset.Image{}, sprites: map[string]*draw.Sprite{}}
}

// Begin starts a frame that shows a share of the last tick as done, at a time in seconds.
func (r *Renderer) Begin(canvas *draw.Canvas, between, now float64) {
	r.canvas, r.between = canvas, between
	clear(r.sprites)
	clear(r.interned)
	r.Particles.begin(canvas, now)
}

// run is neighbouring rows of one table that have the same depth.
type run struct{ look, first, end int32 }

// Draw draws a group: lower depths first, and equal ones in the group's order.
func (r *Renderer) Draw(group *ecs.Group, hooks Hooks) error {
	if r.drawing {
		return errNested
	}
	r.hooks = hooks
	r.reported = false
	r.drawing = true
	defer func() { r.drawing = false }()
	defer r.canvas.Restore(r.canvas.Isolate())
	r.motion.watch(group)
	r.collect(group)
	tint := r.canvas.Color()
	bursts := r.Particles.byDepth()
	for _, item := range r.order.sorted() {
		if len(bursts) > 0 && bursts[0].key < item.key {
			bursts = r.Particles.drawBelow(bursts, item.key, tint)
		}
		next := r.runs[item.index]
		r.drawRows(&r.looks[next.look], int(next.first), int(next.end), tint)
	}
	r.Particles.drawBelow(bursts, math.MaxUint64, tint)
	r.Particles.drawStopped(tint)
	return nil
}

// collect splits the group into runs, of which there are few unless depths vary.
func (r *Renderer) collect(group *ecs.Group) {
	r.looks = r.looks[:0]
	r.runs = r.runs[:0]
	r.order.items = r.order.items[:0]
	for _, table := range group.Tables() {
		if table.Len() == 0 {
			continue
		}
		r.looks = append(r.looks, r.lookOf(table))
		depths := &r.looks[len(r.looks)-1].depth
		for first := 0; first < table.Len(); {
			end := depths.endOfRun(first, table.Len())
			r.order.add(depths.at(first), len(r.runs))
			r.runs = append(r.runs, run{int32(len(r.looks) - 1), int32(first), int32(end)})
			first = end
		}
	}
}

func (r *Renderer) drawRows(l *look, first, end int, tint draw.Color) {
	entities, canvas := l.table.Entities(), r.canvas
	var style style
	for row := first; row < end; row++ {
		if row == first || l.styleVaries {
			style = r.styleAt(l, row)
			canvas.SetColor(tint.Times(style.color))
			canvas.SetAdditive(style.additive)
		}
		if style.hidden {
			continue
		}
		now := pose{l.x.at(row), l.y.at(row), l.rot.at(row)}
		shown := r.motion.between(entities[row], now, r.between)
		if style.sprite != nil {
			canvas.Stamp(style.sprite, shown.x, shown.y, shown.rot, style.scaleX, style.scaleY)
		}
		if l.wanted {
			r.runHook(entities[row], shown.x-now.x, shown.y-now.y)
		}
	}
}

func (r *Renderer) runHook(e ecs.Entity, shiftX, shiftY float64) {
	mark := r.canvas.Isolate()
	r.canvas.Translate(shiftX, shiftY)
	r.Particles.shiftX, r.Particles.shiftY = shiftX, shiftY
	r.hooks.Draw(e)
	r.Particles.shiftX, r.Particles.shiftY = 0, 0
	r.canvas.Restore(mark)
}
