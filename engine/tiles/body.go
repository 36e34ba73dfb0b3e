package tiles

import (
	"math"

	"github.com/umg/umg/engine/ecs"
)

// bodies is combat's components that this module reads.
type bodies struct {
	x, y, vx, vy, speedScale, solid, attachedTo *ecs.Component
	hitbox                                      hitbox
}

type hitbox struct {
	component    *ecs.Component
	w, h, radius *ecs.Field
}

func findBodies(world *ecs.World) bodies {
	find := world.FindComponent
	shape := find("hitbox")
	return bodies{
		x: find("x"), y: find("y"), vx: find("vx"), vy: find("vy"),
		speedScale: find("speedScale"), solid: find("solid"), attachedTo: find("attachedTo"),
		hitbox: hitbox{shape, shape.Field("w"), shape.Field("h"), shape.Field("radius")},
	}
}

// shapeViews reads the hitboxes in a table. With none, every shape is a point.
type shapeViews struct{ w, h, radius ecs.View }

func (h *hitbox) views(t *ecs.Table) shapeViews {
	return shapeViews{t.Column(h.w).View(), t.Column(h.h).View(), t.Column(h.radius).ViewOr(0)}
}

// size returns that of the box round a hitbox.
func (v *shapeViews) size(row int) (w, h float64) {
	if radius := v.radius.At(row); !math.IsNaN(radius) {
		return 2 * radius, 2 * radius
	}
	return v.w.At(row), v.h.At(row)
}

// half returns how far a hitbox extends from its centre along either axis.
func (v *shapeViews) half(row int) float64 {
	if radius := v.radius.At(row); !math.IsNaN(radius) {
		return radius
	}
	return float64(max(v.w.At(row), v.h.At(row)) / 2)
}
