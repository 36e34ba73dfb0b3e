package combat

import (
	"math"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/simmath"
)

const (
	// shoveShare is how much of the knockback that is left is travelled each tick.
	shoveShare = 0.25
	// leastShove is the distance that is travelled all at once.
	leastShove = 0.1
)

// knockBack pushes a target this far along a direction of any length.
func (c *combat) knockBack(target ecs.Entity, distance, dx, dy float64) {
	if distance == 0 || c.world.Deleted(target) || !c.groups.movers.Accepts(uint64(target)) || c.projectile.component.Has(target) {
		return
	}
	length := simmath.Hypot(dx, dy)
	distance *= or(c.knockbackScale.Float(target), 1)
	x := or(c.shove.x.Float(target), 0) + float64(dx/length*distance)
	y := or(c.shove.y.Float(target), 0) + float64(dy/length*distance)
	switch {
	case distance == 0 || !finite.Holds(x) || !finite.Holds(y): // as when there is no direction
	case c.shove.component.Has(target):
		c.shove.x.SetFloat(target, x)
		c.shove.y.SetFloat(target, y)
	default:
		c.host.Report(c.shove.component.Set(target, ecs.Record(ecs.Number(x), ecs.Number(y))))
	}
}

// takeShove returns this tick's part of a shove, and leaves the rest.
func takeShove(x, y *float64) (dx, dy float64) {
	dx, dy = *x, *y
	if math.Abs(dx)+math.Abs(dy) > leastShove {
		dx, dy = float64(dx*shoveShare), float64(dy*shoveShare)
	}
	*x, *y = *x-dx, *y-dy
	return dx, dy
}
