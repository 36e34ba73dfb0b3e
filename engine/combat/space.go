package combat

import (
	"errors"
	"math"

	"github.com/umg/umg/engine/combat/internal/spatial"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/engine/simmath"
)

// Space answers other modules' questions about where bodies are, as the Lua
// functions of the same names do. It sees every spawn, deletion and write at
// once, and allocates nothing. Use it only from the goroutine that runs the tick,
// and with finite coordinates.
type Space struct{ c *combat }

// SpaceOf returns the world's space, or an error if combat is not switched on yet.
func SpaceOf(host native.Host) (*Space, error) {
	space, ok := host.Provided(moduleName).(*Space)
	if !ok {
		return nil, errors.New(`it builds on combat; put "base" under uses, or "combat" first under native`)
	}
	return space, nil
}

// Filter says which entities a query is for. The zero Filter takes every
// damageable and, for a ray, every solid.
type Filter struct {
	// With looks among whatever has this component instead.
	With *ecs.Component
	// Team, if it is not empty, is the only one that is taken.
	Team string
	// EnemyOf leaves out this entity, and whatever its shots or it as a shot would pass over.
	EnemyOf ecs.Entity
	// Except leaves out this entity.
	Except ecs.Entity
}

// RayHit is where a line meets a body.
type RayHit struct {
	Entity   ecs.Entity
	X        float64 `doc:"Where the line enters the hitbox."`
	Y        float64
	NX       float64 `lua:"nx" doc:"The unit normal of the surface there."`
	NY       float64 `lua:"ny"`
	Distance float64 `doc:"From the start of the line."`
}

// Nearest returns the entity whose centre is nearest to a point and within
// radius, which may be infinite, or 0.
func (s *Space) Nearest(x, y, radius float64, only Filter) ecs.Entity {
	var f filter
	s.c.host.Report(s.c.compile(&f, &only))
	return s.c.findNearest(x, y, radius, &f)
}

// InRadius appends to found the entities whose hitboxes overlap a circle, nearest
// centre first. If limit is not negative it stops at so many.
func (s *Space) InRadius(found []ecs.Entity, x, y, radius float64, limit int, only Filter) []ecs.Entity {
	var f filter
	s.c.host.Report(s.c.compile(&f, &only))
	return s.c.findInRadius(found, x, y, radius, limit, &f)
}

// Raycast returns where a line first meets a body. One that starts inside meets it there.
func (s *Space) Raycast(fromX, fromY, toX, toY float64, only Filter) (hit RayHit, met bool) {
	f := filter{solids: true}
	s.c.host.Report(s.c.compile(&f, &only))
	return s.c.castRay(fromX, fromY, toX, toY, &f)
}

// compile fills in a query's filter.
func (c *combat) compile(f *filter, only *Filter) (err error) {
	f.spared = noSide()
	f.newcomers = true
	f.team = only.Team
	f.except = only.Except
	if only.EnemyOf != 0 {
		f.spared = c.sideOf(only.EnemyOf)
		f.self = only.EnemyOf
	}
	f.with = only.With
	f.damageables = f.with == nil
	if f.with != nil {
		f.solids = f.with == c.solid.component
		f.outsiders, err = c.outsidersWith(f.with)
	}
	return err
}

func (c *combat) findNearest(x, y, radius float64, f *filter) (nearest ecs.Entity) {
	f.byCentre = true
	probe := spatial.Nearby(x, y, radius)
	c.search(centres, &probe, f, func(b *body, number int) {
		distance2 := spatial.Square(b.x-x, b.y-y)
		if probe.Admits(distance2, number) && c.admits(f, b) {
			probe.Tighten(distance2, number)
			nearest = b.entity
		}
	})
	return nearest
}

func (c *combat) findInRadius(found []ecs.Entity, x, y, radius float64, limit int, f *filter) []ecs.Entity {
	if limit < 0 {
		limit = unlimited
	}
	within := c.overlapping(spatial.Shape{Radius: min(radius, 1e300)}, x, y, limit, f)
	for i := within.first; i < within.end; i++ {
		found = append(found, c.overlaps[i].entity)
	}
	c.overlaps = c.overlaps[:within.first]
	return found
}

// unlimited is the limit of a search that has none.
const unlimited = math.MaxInt

func (c *combat) castRay(x, y, toX, toY float64, f *filter) (hit RayHit, met bool) {
	var first struct {
		shape   spatial.Shape
		x, y, t float64
	}
	dx, dy := toX-x, toY-y
	probe := spatial.Sweep(spatial.Shape{}, x, y, dx, dy)
	c.search(trails, &probe, f, func(b *body, number int) {
		t, enters := b.shape.Enter(x-b.x, y-b.y, dx, dy)
		if enters && probe.Admits(t, number) && c.admits(f, b) {
			probe.Tighten(t, number)
			hit.Entity = b.entity
			first.x, first.y = x-b.x, y-b.y
			first.shape, first.t = b.shape, t
		}
	})
	if hit.Entity == 0 {
		return hit, false
	}
	hit.X, hit.Y = x+float64(dx*first.t), y+float64(dy*first.t)
	hit.NX, hit.NY = first.shape.Normal(first.x, first.y, dx, dy, first.t)
	hit.Distance = simmath.Hypot(dx, dy) * first.t
	return hit, true
}
