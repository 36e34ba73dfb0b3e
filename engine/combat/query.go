package combat

import (
	"math"

	"github.com/umg/umg/engine/combat/internal/reuse"
	"github.com/umg/umg/engine/combat/internal/spatial"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

type queryOptions struct {
	With    string     `lua:"with,optional" doc:"Looks among whatever has this component, damageable or not."`
	Team    string     `lua:"team,optional" doc:"Takes only this team."`
	EnemyOf ecs.Entity `lua:"enemyOf,optional" doc:"Leaves out this entity, and whatever its shots or it as a shot would pass over."`
	Except  ecs.Entity `lua:"except,optional" doc:"Leaves out this entity."`
}

type rayHit struct {
	Entity   ecs.Entity
	X        float64 `doc:"Where the line enters the hitbox."`
	Y        float64
	NX       float64 `lua:"nx" doc:"The unit normal of the surface there."`
	NY       float64 `lua:"ny"`
	Distance float64 `doc:"From the start of the line."`
}

func (c *combat) exposeQueries() {
	c.host.Func(native.Func{Name: "nearest", Params: []string{"x", "y", "radius?", "filter?"}, Go: c.nearest,
		Doc: "Returns the damageable whose centre is nearest to a point, and within radius if that is given, or nil."})
	c.host.Func(native.Func{Name: "inRadius", Params: []string{"x", "y", "radius", "filter?"}, Go: c.inRadius,
		Doc: "Returns a new list of the damageables whose hitboxes overlap a circle, nearest centre first."})
	c.host.Func(native.Func{Name: "raycast", Params: []string{"fromX", "fromY", "toX", "toY", "filter?"}, Go: c.raycast,
		Doc: "Returns where a line first meets a solid or a damageable, or nil. A line that starts inside one meets it there."})
}

// prepare checks a query's point, refreshes the index, and turns the options into
// a filter. That is nil if nothing could pass it.
func (c *combat) prepare(f *filter, x, y float64, o *queryOptions) (*filter, error) {
	if err := check(argument{"x", x, finite}, argument{"y", y, finite}); err != nil {
		return nil, err
	}
	c.refresh()
	c.index.strays = c.newcomers(c.index.strays)
	f.spared, f.damageables, f.strays = noSide(), true, c.index.strays
	if o == nil {
		return f, nil
	}
	f.team, f.except = o.Team, o.Except
	if o.EnemyOf != 0 {
		f.spared, f.self = c.sideOf(o.EnemyOf), o.EnemyOf
	}
	if o.With == "" {
		return f, nil
	}
	if f.with = c.world.FindComponent(o.With); f.with == nil {
		return nil, nil
	}
	f.solids, f.damageables = f.with == c.solid.component, false
	all, err := c.unindexed(f.strays, f.with)
	if err != nil {
		return nil, err
	}
	c.index.strays, f.strays = all, all
	return f, nil
}

func (c *combat) nearest(x, y float64, radius *float64, o *queryOptions) (nearest ecs.Entity, err error) {
	reach := valueOr(radius, math.Inf(1))
	if err := check(argument{"radius", reach, endless}); err != nil {
		return 0, err
	}
	f, err := c.prepare(&filter{}, x, y, o)
	if f == nil {
		return 0, err
	}
	probe := spatial.Nearby(x, y, reach, c.layers(f))
	c.search(&c.index.centres, &probe, f, func(b *body, order int) {
		if distance2 := spatial.Square(b.x-x, b.y-y); probe.Admits(distance2, order) && c.admits(f, b) {
			probe.Tighten(distance2, order)
			nearest = b.entity
		}
	})
	return nearest, nil
}

// inRadius's result is good until its next call, and Lua copies it before then.
func (c *combat) inRadius(x, y, radius float64, o *queryOptions) ([]ecs.Entity, error) {
	if err := check(argument{"radius", radius, endless}); err != nil {
		return nil, err
	}
	c.results = reuse.Resized(c.results, 1)[:0] // never nil
	f, err := c.prepare(&filter{}, x, y, o)
	if f == nil {
		return c.results, err
	}
	found := c.overlapping(spatial.Shape{Radius: min(radius, 1e300)}, x, y, f)
	for _, target := range c.finds[found.first:] {
		c.results = append(c.results, target.entity)
	}
	c.finds = c.finds[:found.first]
	return c.results, nil
}

func (c *combat) raycast(x, y, toX, toY float64, o *queryOptions) (*rayHit, error) {
	if err := check(argument{"fromX", x, finite}, argument{"fromY", y, finite},
		argument{"toX", toX, finite}, argument{"toY", toY, finite}); err != nil {
		return nil, err
	}
	f, err := c.prepare(&filter{solids: true}, x, y, o)
	if f == nil {
		return nil, err
	}
	var first body
	dx, dy, fraction := toX-x, toY-y, 0.0
	probe := spatial.Sweep(spatial.Shape{}, x, y, dx, dy, c.layers(f))
	c.search(&c.index.trails, &probe, f, func(b *body, order int) {
		if t, enters := b.shape.Enter(x-b.x, y-b.y, dx, dy); enters && probe.Admits(t, order) && c.admits(f, b) {
			probe.Tighten(t, order)
			first, fraction = *b, t
		}
	})
	if first.entity == 0 {
		return nil, nil
	}
	nx, ny := first.shape.Normal(x-first.x, y-first.y, dx, dy, fraction)
	return &rayHit{first.entity, x + dx*fraction, y + dy*fraction, nx, ny, math.Hypot(dx, dy) * fraction}, nil
}
