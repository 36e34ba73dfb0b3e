package combat

import (
	"cmp"
	"math"

	"github.com/umg/umg/engine/combat/internal/reuse"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

type queryOptions struct {
	With    string     `lua:"with,optional" doc:"Looks among whatever has this component, damageable or not."`
	Team    string     `lua:"team,optional" doc:"Takes only this team."`
	EnemyOf ecs.Entity `lua:"enemyOf,optional" doc:"Leaves out this entity, and whatever its shots or it as a shot would pass over."`
	Except  ecs.Entity `lua:"except,optional" doc:"Leaves out this entity."`
	Limit   *float64   `doc:"The most that inRadius or raycastAll lists, which are the nearest."`
	Width   float64    `lua:"width,optional" doc:"Makes a ray a strip this wide, with square ends."`
}

func (o *queryOptions) limit() (int, error) {
	if o == nil || o.Limit == nil || *o.Limit > math.MaxInt32 {
		return unlimited, nil
	}
	return int(*o.Limit), check(argument{"filter.limit", *o.Limit, anyCount})
}

// rayHit is a RayHit by the name that Lua's annotations know.
type rayHit RayHit

func (c *combat) exposeQueries() {
	c.host.Func(native.Func{Name: "nearest", Params: []string{"x", "y", "radius?", "filter?"}, Go: c.nearest,
		Doc: "Returns the damageable whose centre is nearest to a point, and within radius if that is given, or nil."})
	c.host.Func(native.Func{Name: "inRadius", Params: []string{"x", "y", "radius", "filter?"}, Go: c.inRadius,
		Doc: "Returns a new list of the damageables whose hitboxes overlap a circle, nearest centre first."})
	c.host.Func(native.Func{Name: "raycast", Params: []string{"fromX", "fromY", "toX", "toY", "filter?"}, Go: c.raycast,
		Doc: "Returns where a line first meets a solid or a damageable, or nil. A line that starts inside one meets it there."})
	c.host.Func(native.Func{Name: "raycastAll", Params: []string{"fromX", "fromY", "toX", "toY", "filter?"}, Go: c.raycastAll,
		Doc: "Returns a new list of where a line meets each damageable, nearest first, up to and including the first solid."})
	c.host.Func(native.Func{Name: "canSee", Params: []string{"fromX", "fromY", "toX", "toY"}, Go: c.canSee,
		Doc: "Says whether no solid lies between two points."})
}

// prepare checks a query's point, and turns its options into a filter. It is
// false if nothing could pass that.
func (c *combat) prepare(f *filter, x, y float64, o *queryOptions) (bool, error) {
	if err := check(argument{"x", x, finite}, argument{"y", y, finite}); err != nil {
		return false, err
	}
	var only Filter
	if o != nil {
		only = Filter{Team: o.Team, EnemyOf: o.EnemyOf, Except: o.Except}
	}
	if o != nil && o.With != "" {
		only.With = c.world.FindComponent(o.With)
		if only.With == nil {
			return false, nil
		}
	}
	err := c.compile(f, &only)
	return err == nil, err
}

func (c *combat) nearest(x, y float64, radius *float64, o *queryOptions) (ecs.Entity, error) {
	reach := valueOr(radius, math.Inf(1))
	if err := check(argument{"radius", reach, endless}); err != nil {
		return 0, err
	}
	var f filter
	possible, err := c.prepare(&f, x, y, o)
	if !possible {
		return 0, err
	}
	return c.findNearest(x, y, reach, &f), nil
}

// inRadius's result is good until its next call, and Lua copies it before then.
func (c *combat) inRadius(x, y, radius float64, o *queryOptions) ([]ecs.Entity, error) {
	if err := check(argument{"radius", radius, endless}); err != nil {
		return nil, err
	}
	limit, err := o.limit()
	if err != nil {
		return nil, err
	}
	c.listed = reuse.Resized(c.listed, 1)[:0] // never nil
	var f filter
	possible, err := c.prepare(&f, x, y, o)
	if possible {
		c.listed = c.findInRadius(c.listed, x, y, radius, limit, &f)
	}
	return c.listed, err
}

func checkLine(x, y, toX, toY float64) error {
	return check(argument{"fromX", x, finite}, argument{"fromY", y, finite}, argument{"toX", toX, finite}, argument{"toY", toY, finite})
}

// castLine leaves in c.rayHits the first hits of a ray that Lua has asked for.
func (c *combat) castLine(x, y, toX, toY float64, limit int, o *queryOptions) error {
	c.rayHits = c.rayHits[:0]
	width := 0.0
	if o != nil {
		width = o.Width
	}
	if err := cmp.Or(checkLine(x, y, toX, toY), check(argument{"filter.width", width, notNegative})); err != nil {
		return err
	}
	f := filter{solids: true}
	possible, err := c.prepare(&f, x, y, o)
	if possible {
		r := newRay(x, y, toX, toY, width)
		c.rayHits = c.castRay(c.rayHits, &r, limit, &f)
	}
	return err
}

// The results of raycast and raycastAll, like inRadius's, are good until the next call.
func (c *combat) raycast(x, y, toX, toY float64, o *queryOptions) (*rayHit, error) {
	err := c.castLine(x, y, toX, toY, 1, o)
	if len(c.rayHits) == 0 {
		return nil, err
	}
	return (*rayHit)(&c.rayHits[0]), nil
}

func (c *combat) raycastAll(x, y, toX, toY float64, o *queryOptions) ([]rayHit, error) {
	limit, err := o.limit()
	if err != nil {
		return nil, err
	}
	err = c.castLine(x, y, toX, toY, limit, o)
	hits := make([]rayHit, len(c.rayHits))
	for i, hit := range c.rayHits {
		hits[i] = rayHit(hit)
	}
	return hits, err
}

func (c *combat) canSee(x, y, toX, toY float64) (bool, error) {
	if err := checkLine(x, y, toX, toY); err != nil {
		return false, err
	}
	return c.isClear(x, y, toX, toY), nil
}
