// Package scene draws a group of entities in order of depth, straight from
// their columns, with particles among them.
//
// It reads these components, each of which may be absent: x, y, rot, drawDepth,
// image, scale, scaleX, scaleY, color, opacity, additive and hidden. It changes
// nothing in the world.
package scene

import (
	"math"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/internal/engine/asset"
	"github.com/umg/umg/internal/engine/draw"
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

// Scene draws one world.
type Scene struct {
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

// New returns a scene for a world.
func New(world *ecs.World, assets *asset.Library) *Scene {
	return &Scene{world: world, assets: assets, images: map[string]*asset.Image{}, sprites: map[string]*draw.Sprite{}}
}

// Begin starts a frame that shows a share of the last tick as done, at a time in seconds.
func (s *Scene) Begin(canvas *draw.Canvas, between, now float64) {
	s.canvas, s.between = canvas, between
	clear(s.sprites)
	clear(s.interned)
	s.Particles.begin(canvas, now)
}

// run is neighbouring rows of one table that have the same depth.
type run struct{ look, first, end int32 }

// Draw draws a group: lower depths first, and equal ones in the group's order.
func (s *Scene) Draw(group *ecs.Group, hooks Hooks) error {
	if s.drawing {
		return errNested
	}
	s.hooks, s.reported, s.drawing = hooks, false, true
	defer func() { s.drawing = false }()
	defer s.canvas.Restore(s.canvas.Isolate())
	s.motion.watch(group)
	s.collect(group)
	tint := s.canvas.Color()
	bursts := s.Particles.byDepth()
	for _, item := range s.order.sorted() {
		if len(bursts) > 0 && bursts[0].key < item.key {
			bursts = s.Particles.drawBelow(bursts, item.key, tint)
		}
		r := s.runs[item.index]
		s.drawRows(&s.looks[r.look], int(r.first), int(r.end), tint)
	}
	s.Particles.drawBelow(bursts, math.MaxUint64, tint)
	s.Particles.drawStopped(tint)
	return nil
}

// collect splits the group into runs, of which there are few unless depths vary.
func (s *Scene) collect(group *ecs.Group) {
	s.looks, s.runs, s.order.items = s.looks[:0], s.runs[:0], s.order.items[:0]
	for _, table := range group.Tables() {
		if table.Len() == 0 {
			continue
		}
		s.looks = append(s.looks, s.lookOf(table))
		depths := &s.looks[len(s.looks)-1].depth
		for first := 0; first < table.Len(); {
			end := depths.endOfRun(first, table.Len())
			s.order.add(depths.at(first), len(s.runs))
			s.runs = append(s.runs, run{int32(len(s.looks) - 1), int32(first), int32(end)})
			first = end
		}
	}
}

func (s *Scene) drawRows(l *look, first, end int, tint draw.Color) {
	entities, canvas := l.table.Entities(), s.canvas
	var style style
	for row := first; row < end; row++ {
		if row == first || l.styleVaries {
			style = s.styleAt(l, row)
			canvas.SetColor(tint.Times(style.color))
			canvas.SetAdditive(style.additive)
		}
		if style.hidden {
			continue
		}
		now := pose{l.x.at(row), l.y.at(row), l.rot.at(row)}
		shown := s.motion.between(entities[row], now, s.between)
		if style.sprite != nil {
			canvas.Stamp(style.sprite, shown.x, shown.y, shown.rot, style.scaleX, style.scaleY)
		}
		if l.wanted {
			s.runHook(entities[row], shown.x-now.x, shown.y-now.y)
		}
	}
}

func (s *Scene) runHook(e ecs.Entity, shiftX, shiftY float64) {
	mark := s.canvas.Isolate()
	s.canvas.Translate(shiftX, shiftY)
	s.Particles.shiftX, s.Particles.shiftY = shiftX, shiftY
	s.hooks.Draw(e)
	s.Particles.shiftX, s.Particles.shiftY = 0, 0
	s.canvas.Restore(mark)
}
