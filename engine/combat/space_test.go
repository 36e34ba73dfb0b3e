package combat

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

const dungeonSide = 2000

// dungeon returns 300 bodies among 1,000 walls.
func dungeon() (*game, *rand.Rand) {
	g, random := newGame(), rand.New(rand.NewPCG(1, 2))
	for i := range 1300 {
		p := parts{"solid": true, "hitbox": fields{"w": 32, "h": 32}}
		if i < 300 {
			p = parts{"health": 10, "hitbox": fields{"radius": 10}, "vx": 5, "vy": 0, "team": []string{"red", "blue"}[i%2]}
		}
		p["x"], p["y"] = random.Float64()*dungeonSide, random.Float64()*dungeonSide
		g.spawn(p)
	}
	g.step(1)
	return g, random
}

// queries are the bindings as Lua calls them, from a point.
var queries = map[string]func(g *game, x, y float64){
	"nearest":        func(g *game, x, y float64) { native.Must(g.nearest(x, y, nil, nil)) },
	"inRadius":       func(g *game, x, y float64) { native.Must(g.inRadius(x, y, 100, nil)) },
	"inRadius3OfAll": func(g *game, x, y float64) { native.Must(g.inRadius(x, y, math.Inf(1), nearestThree)) },
	"raycast":        func(g *game, x, y float64) { native.Must(g.raycast(x, y, dungeonSide/2, dungeonSide/2, nil)) },
	"raycastWalls":   func(g *game, x, y float64) { native.Must(g.raycast(x, y, dungeonSide/2, dungeonSide/2, onlyWalls)) },
}

var nearestThree, onlyWalls = &queryOptions{Limit: new(3.0)}, &queryOptions{With: "solid"}

func BenchmarkQueries(b *testing.B) {
	for name, query := range queries {
		b.Run(name, func(b *testing.B) {
			g, random := dungeon()
			for b.Loop() {
				query(g, random.Float64()*dungeonSide, random.Float64()*dungeonSide)
			}
		})
	}
}

func TestQueriesAllocateNothing(t *testing.T) {
	g, random := dungeon()
	for name, query := range queries {
		if count := testing.AllocsPerRun(200, func() { query(g, random.Float64()*dungeonSide, random.Float64()*dungeonSide) }); count > 0 {
			t.Errorf("%s allocates %v times", name, count)
		}
	}
}

// crowd is entities that are changed one at a time, with a query after each change.
type crowd struct {
	*game
	random  *rand.Rand
	members []ecs.Entity
	only    Filter
}

func newCrowd(size int, bodies bool) *crowd {
	c := &crowd{game: newGame(), random: rand.New(rand.NewPCG(1, 2)), members: make([]ecs.Entity, size)}
	if !bodies {
		c.only.With = native.Must(c.world.Component("coin"))
	}
	for i := range c.members {
		c.respawn(i)
	}
	c.sim.Flush()
	return c
}

func (c *crowd) coordinate() float64 {
	return c.random.Float64() * math.Sqrt(float64(len(c.members))) * 50
}

func (c *crowd) respawn(i int) {
	p := parts{"x": c.coordinate(), "y": c.coordinate(), "coin": true}
	if c.only.With == nil {
		p["health"], p["hitbox"] = 1, fields{"radius": 2}
	}
	c.world.Delete(c.members[i])
	c.members[i] = c.spawn(p)
}

var changes = map[string]func(c *crowd, i int){
	"move":  func(c *crowd, i int) { c.x.SetFloat(c.members[i], c.coordinate()) },
	"spawn": (*crowd).respawn,
	"timer": func(c *crowd, i int) {
		c.respawn(i)
		c.sim.Flush()
	},
}

func (c *crowd) changeAndQuery(change func(*crowd, int)) {
	change(c, c.random.IntN(len(c.members)))
	(&Space{c: c.combat}).Nearest(c.coordinate(), c.coordinate(), 10, c.only)
}

// A tier's version counts each body that is read, so it measures work with no clock.
func TestAChangeAndAQueryDoNotRebuildTheIndex(t *testing.T) {
	const size, rounds = 3000, 3000
	for name, change := range changes {
		for _, bodies := range []bool{true, false} {
			c := newCrowd(size, bodies)
			for range rounds {
				c.changeAndQuery(change)
			}
			reads := c.index.tiers[actors].version + c.index.newcomers.version
			if !bodies {
				reads = c.index.outsiders[c.only.With].tier.version
			}
			if reads < rounds || reads > 3*size+6*rounds {
				t.Errorf("%s, bodies %v: %d changes read %d bodies", name, bodies, rounds, reads)
			}
		}
	}
}

func BenchmarkChangeAndQuery(b *testing.B) {
	for name, change := range changes {
		for label, size := range map[string]int{"500": 500, "32000": 32_000} {
			b.Run(name+"/"+label, func(b *testing.B) {
				c := newCrowd(size, true)
				for i := 1; b.Loop(); i++ {
					c.changeAndQuery(change)
					if i%size == 0 {
						c.sim.Flush()
					}
				}
			})
		}
	}
}

func TestAnotherModuleCanQuerySpace(t *testing.T) {
	g := newGame()
	var space *Space
	native.Must(g.sim.Install(native.Module{Name: "radar", Install: func(host native.Host) (err error) {
		space, err = SpaceOf(host)
		return err
	}}))
	near := g.spawn(parts{"x": 10, "y": 0, "health": 1, "hitbox": fields{"radius": 1}, "team": "red"})
	far := g.spawn(parts{"x": 20, "y": 0, "health": 1, "hitbox": fields{"radius": 1}})
	if got := space.Nearest(0, 0, 50, Filter{EnemyOf: near}); got != far {
		t.Errorf("the nearest enemy is %v, not %v", got, far)
	}
	if got := space.InRadius(nil, 0, 0, 50, -1, Filter{}); len(got) != 2 || got[0] != near {
		t.Errorf("%v are in the radius", got)
	}
	if hit, _ := space.Raycast(0, 0, 50, 0, Filter{Except: near}); hit != (RayHit{far, 19, 0, -1, 0, 19}) {
		t.Errorf("the ray gave %+v", hit)
	}
}
