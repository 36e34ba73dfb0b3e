package combat

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

// outcome plays a scene whose walls are terrain or entities, and lists where all else ends up.
func (s *scene) outcome(asTerrain bool) (places []float64) {
	space, owner := &Space{c: s.combat}, s.spawn(parts{"solid": true})
	var built [3][]ecs.Entity
	build := func(part int) {
		boxes := make([]Box, s.random.IntN(30))
		for i := range boxes {
			boxes[i] = Box{s.origin + s.spread(s.field), s.origin + s.spread(s.field), s.random.Float64() * s.size, s.random.Float64() * s.size}
		}
		if asTerrain {
			native.Must(0, space.SetTerrain(owner, part, boxes))
			return
		}
		for _, wall := range built[part] {
			s.world.Delete(wall)
		}
		for _, b := range boxes {
			built[part] = append(built[part], s.spawn(parts{"solid": true, "x": b.X, "y": b.Y, "hitbox": fields{"w": b.W, "h": b.H}}))
		}
	}
	var shots []ecs.Entity
	for range 70 {
		shots = append(shots, s.shot(1).entity)
	}
	_, p := s.thing(s.size/2, s.pace)
	mover := s.spawn(p)
	for tick := range 6 {
		build(tick % 3)
		s.x.SetFloat(mover, s.origin-s.field-2*s.size) // outside every wall, where no tie decides its way out
		s.step(1)
		hit, _ := space.Raycast(s.origin-s.field-s.size, s.origin, s.origin+s.field, s.origin+s.spread(s.field), Filter{})
		places = append(places, hit.Distance, s.x.Float(mover), s.y.Float(mover))
		for _, shot := range shots {
			places = append(places, or(s.x.Float(shot), 0))
		}
	}
	return places
}

func TestTerrainStopsWhatWallsStop(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		walls := drawScene(t)
		terrain := *walls
		terrain.game = newGame()
		seed := walls.random.Uint64()
		walls.random, terrain.random = seededBy(seed), seededBy(seed)
		if want, got := walls.outcome(false), terrain.outcome(true); !slices.Equal(got, want) {
			t.Fatalf("terrain gave %v, and walls %v", got, want)
		}
	})
}

func TestAHandlerMayChangeTheTerrainThatShotsHaveReached(t *testing.T) {
	g := newGame()
	space, owner := &Space{c: g.combat}, g.spawn(parts{"solid": true})
	row := []Box{{X: 20, W: 4, H: 100}, {X: 40, W: 4, H: 100}}
	native.Must(0, space.SetTerrain(owner, 0, row))
	var stops []float64
	native.Must(g.projectileHitSolid.On(bus.Options{}, func(hit ProjectileHitSolid) {
		stops = append(stops, g.x.Float(hit.Projectile))
		row = row[1:]
		native.Must(0, space.SetTerrain(hit.Solid, 0, row))
	}))
	var last ecs.Entity
	for range 3 {
		last = g.spawn(parts{"projectile": fields{}, "vx": 3600})
	}
	g.step(1)
	if !slices.Equal(stops, []float64{15, 35}) || g.x.Float(last) != 60 {
		t.Errorf("shots stopped at %v, and the last is at %v", stops, g.x.Float(last))
	}

	native.Must(0, space.SetTerrain(owner, 1, []Box{{X: 200, W: 4, H: 100}}))
	if e := space.Nearest(0, 0, 1e9, Filter{With: g.solid.component}); e != 0 {
		t.Errorf("terrain has no centre, but %v is nearest", e)
	}
	g.world.Delete(owner)
	walker := g.spawn(parts{"x": 190, "y": 0, "vx": 3600, "vy": 0, "hitbox": fields{"radius": 1}})
	g.step(1)
	if g.x.Float(walker) != 250 {
		t.Errorf("the terrain of a deleted owner stopped a body at %v", g.x.Float(walker))
	}
}
