package render

import (
	"iter"
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/media/draw"
)

// Pose returns where the frame shows an entity. One that nothing draws is where the tick left it.
func (r *Renderer) Pose(e ecs.Entity) native.Pose {
	table, row := r.world.Locate(e)
	if table == nil {
		return native.Pose{Entity: e}
	}
	read := func(name string) float64 {
		v := valuesOf(r.world, table, name)
		return v.floatOr(row, 0)
	}
	return r.shown(e, pose{read("x"), read("y"), read("rot")})
}

// Follow makes an entity, and those like it, move between ticks from the next one on, even if nothing draws them.
func (r *Renderer) Follow(e ecs.Entity) {
	m := &r.motion
	table, _ := r.world.Locate(e)
	if table != nil && !slices.ContainsFunc(m.groups, func(g *ecs.Group) bool { return g.Matches(table) }) && !slices.Contains(m.tables, table) {
		m.tables = append(m.tables, table)
	}
}

// Poses is [native.Canvas.Poses].
func (r *Renderer) Poses(group *ecs.Group) iter.Seq[native.Pose] {
	r.motion.watch(group)
	return func(yield func(native.Pose) bool) {
		for _, table := range group.Tables() {
			if table.Len() == 0 {
				continue
			}
			x, y, rot := poseColumns(r.world, table)
			for row, e := range table.Entities() {
				if !yield(r.shown(e, pose{x.at(row), y.at(row), rot.at(row)})) {
					return
				}
			}
		}
	}
}

func (r *Renderer) shown(e ecs.Entity, now pose) native.Pose {
	if r.between < 1 {
		now = r.motion.between(e, now, r.between)
	}
	return native.Pose{Entity: e, X: now.x, Y: now.y, Rot: now.rot}
}

// BeginStill is Begin for a picture that a tick draws, which leaves particles as the last frame had them.
func (r *Renderer) BeginStill(canvas *draw.Canvas) {
	r.canvas, r.between = canvas, 1
	r.Particles.canvas = canvas
	r.forgetSprites()
}

// ForgetImages has names looked up again, as one has come to mean another image.
func (r *Renderer) ForgetImages() {
	clear(r.images)
	r.forgetSprites()
}
