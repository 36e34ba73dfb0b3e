package combat

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/umg/umg/engine/combat/internal/spatial"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

// Space gives other modules the Lua functions of combat: queries of where bodies are,
// damage and healing, blasts and projectiles. It sees every spawn, deletion and write at
// once, and allocates nothing in a steady tick. Use it only from the goroutine that runs
// the tick. A method that returns no error sends one about its arguments to the game's log.
type Space struct {
	c *combat
	// shot is what Fire's options point into, which would otherwise be allocated.
	shot Shot
}

// SpaceOf returns the world's space, or an error if combat is not switched on yet.
func SpaceOf(host native.Host) (*Space, error) {
	space, ok := host.Provided(moduleName).(*Space)
	if !ok {
		return nil, errors.New(`it builds on combat; put "combat" in its Needs`)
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
	// Spares, if it is not nil, leaves out what a shot on this side would pass over.
	Spares *Side
	// Width makes a ray a strip, with square ends. Other queries ignore it.
	Width float64
}

// RayHit is where a line meets a body.
type RayHit struct {
	Entity   ecs.Entity
	X        float64 `doc:"Where the line enters the hitbox. With a width, the point of its middle that is level with the contact."`
	Y        float64
	NX       float64 `lua:"nx" doc:"The unit normal of the surface there."`
	NY       float64 `lua:"ny"`
	Distance float64 `doc:"From the start of the line."`
}

// Nearest returns the entity whose centre is nearest to a point and within
// radius, which may be infinite, or 0.
func (s *Space) Nearest(x, y, radius float64, only Filter) ecs.Entity {
	var f filter
	if !s.accepts(checkCircle(x, y, radius), s.c.compile(&f, &only)) {
		return 0
	}
	return s.c.findNearest(x, y, radius, &f)
}

// InRadius appends to found the entities whose hitboxes overlap a circle, nearest
// centre first. If limit is not negative it stops at so many.
func (s *Space) InRadius(found []ecs.Entity, x, y, radius float64, limit int, only Filter) []ecs.Entity {
	var f filter
	if !s.accepts(checkCircle(x, y, radius), s.c.compile(&f, &only)) {
		return found
	}
	return s.c.findInRadius(found, x, y, radius, limit, &f)
}

// Raycast returns where a line first meets a body. One that starts inside meets it there.
func (s *Space) Raycast(fromX, fromY, toX, toY float64, only Filter) (hit RayHit, met bool) {
	f := filter{solids: true}
	if !s.accepts(checkStrip(fromX, fromY, toX, toY, only.Width), s.c.compile(&f, &only)) {
		return hit, false
	}
	r := newRay(fromX, fromY, toX, toY, only.Width)
	return s.c.firstHit(&r, &f)
}

// RaycastAll appends to hits where a line meets each body, nearest first, up to and
// including the first solid. If limit is not negative it stops at so many.
func (s *Space) RaycastAll(hits []RayHit, fromX, fromY, toX, toY float64, limit int, only Filter) []RayHit {
	f := filter{solids: true}
	if !s.accepts(checkStrip(fromX, fromY, toX, toY, only.Width), s.c.compile(&f, &only)) {
		return hits
	}
	if limit < 0 {
		limit = unlimited
	}
	r := newRay(fromX, fromY, toX, toY, only.Width)
	return s.c.castRay(hits, &r, limit, &f)
}

// CanSee says whether no solid lies between two points.
func (s *Space) CanSee(fromX, fromY, toX, toY float64) bool {
	return s.accepts(checkLine(fromX, fromY, toX, toY)) && s.c.isClear(fromX, fromY, toX, toY)
}

// accepts reports the first error about a query's arguments, if there is any.
func (s *Space) accepts(errs ...error) bool {
	err := cmp.Or(errs...)
	if err != nil {
		s.c.host.Report(fmt.Errorf("a query from Go: %w", err))
	}
	return err == nil
}

func checkCircle(x, y, radius float64) error {
	return check(argument{"x", x, finite}, argument{"y", y, finite}, argument{"radius", radius, endless})
}

func checkStrip(fromX, fromY, toX, toY, width float64) error {
	return cmp.Or(checkLine(fromX, fromY, toX, toY), check(argument{"width", width, notNegative}))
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
	if only.Spares != nil {
		f.spared = *only.Spares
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
