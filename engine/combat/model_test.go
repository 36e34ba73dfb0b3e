package combat

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	_ "github.com/umg/umg/internal/dev/seeded"
	"github.com/umg/umg/internal/game/sim"
)

// thing is the model's body or shot. It shares no geometry with the module.
type thing struct {
	entity               ecs.Entity
	x, y, vx, vy         float64
	halfW, halfH, radius float64
	team                 string
	solid                bool
	left                 float64
	pierce               int
	victims              []ecs.Entity
}

// gap is the distance between two things after a fraction of their moves. It is
// negative while they overlap, and convex in t.
func gap(a, b *thing, aX, aY, t float64) float64 {
	x := math.Abs(a.x+aX*t-b.x-b.vx*sim.Step*t) - a.halfW - b.halfW
	y := math.Abs(a.y+aY*t-b.y-b.vy*sim.Step*t) - a.halfH - b.halfH
	return math.Sqrt(max(x, 0)*max(x, 0)+max(y, 0)*max(y, 0)) + min(max(x, y), 0) - a.radius - b.radius
}

// touchTime finds the first overlap by searching, with no formula for it.
func touchTime(shot, b *thing, dx, dy float64) (float64, bool) {
	if gap(shot, b, dx, dy, 0) > math.Abs(dx)+math.Abs(dy)+(math.Abs(b.vx)+math.Abs(b.vy))*sim.Step {
		return 0, false
	}
	low, high := 0.0, 1.0
	for range 60 {
		if a, z := low+(high-low)/3, high-(high-low)/3; gap(shot, b, dx, dy, a) < gap(shot, b, dx, dy, z) {
			high = z
		} else {
			low = a
		}
	}
	if gap(shot, b, dx, dy, 0) < 0 || gap(shot, b, dx, dy, high) >= 0 {
		return 0, gap(shot, b, dx, dy, 0) < 0
	}
	for low = 0; high-low > 1e-13; {
		if middle := (low + high) / 2; gap(shot, b, dx, dy, middle) < 0 {
			high = middle
		} else {
			low = middle
		}
	}
	return high, true
}

// fly tests a shot against every body, and returns what it hits and whether it ends.
func (s *thing) fly(bodies []*thing) (hits []ecs.Entity, ended bool) {
	length := math.Hypot(s.vx, s.vy) * sim.Step
	share := min(1, s.left/length)
	dx, dy, flown := s.vx*sim.Step*share, s.vy*sim.Step*share, 1.0
	times := map[*thing]float64{}
	var met []*thing
	for _, b := range bodies {
		if t, touches := touchTime(s, b, dx, dy); touches && (b.team == "" || b.team != s.team) && !slices.Contains(s.victims, b.entity) {
			met, times[b] = append(met, b), t
		}
	}
	slices.SortStableFunc(met, func(a, b *thing) int { return cmp.Compare(times[a], times[b]) })
	for _, b := range met {
		hits, s.victims = append(hits, b.entity), append(s.victims, b.entity)
		if ended = b.solid || len(s.victims) >= s.pierce; ended {
			flown = times[b]
			break
		}
	}
	s.x, s.y, s.left = s.x+dx*flown, s.y+dy*flown, s.left-length
	return hits, ended || s.left <= 0
}

// scene makes things at random, on scales that rapid picks.
type scene struct {
	*game
	random                    *rand.Rand
	origin, field, size, pace float64
}

func seededBy(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func drawScene(t *rapid.T) *scene {
	pick := func(label string, options ...float64) float64 { return rapid.SampledFrom(options).Draw(t, label) }
	return &scene{newGame(), seededBy(rapid.Uint64().Draw(t, "seed")),
		pick("origin", 0, -5000, 3e6), pick("field", 30, 600, 20_000), pick("size", 2, 30, 200), pick("pace", 100, 2000, 100_000)}
}

func (s *scene) spread(scale float64) float64 { return (s.random.Float64() - 0.5) * scale }

// rarely makes one value in twenty far larger than the rest.
func (s *scene) rarely(scale float64) float64 {
	if s.random.IntN(20) == 0 {
		return scale * 30
	}
	return scale
}

func (s *scene) thing(size, pace float64) (*thing, parts) {
	t := &thing{x: s.origin + s.spread(s.field), y: s.origin + s.spread(s.field), vx: s.spread(pace), vy: s.spread(pace),
		team: []string{"", "", "red", "blue"}[s.random.IntN(4)]}
	if s.random.IntN(4) == 0 {
		t.vy = 0
	}
	hitbox := fields{}
	if s.random.IntN(2) == 0 {
		t.radius = s.random.Float64() * size
		hitbox["radius"] = t.radius
	} else {
		t.halfW, t.halfH = s.random.Float64()*size, s.random.Float64()*size
		hitbox["w"], hitbox["h"] = 2*t.halfW, 2*t.halfH
	}
	return t, parts{"x": t.x, "y": t.y, "vx": t.vx, "vy": t.vy, "hitbox": hitbox}
}

// bodies returns new bodies in the order that breaks ties. Solids would stop those that move, so
// a scene has one or the other.
func (s *scene) bodies(count int, moving bool) []*thing {
	bodies := s.spawnBodies(count, moving)
	s.sim.Flush()
	slices.SortFunc(bodies, func(a, b *thing) int { return s.numberOf(a.entity) - s.numberOf(b.entity) })
	return bodies
}

func (s *scene) spawnBodies(count int, moving bool) (bodies []*thing) {
	for range count {
		pace := 0.0
		if moving {
			pace = s.rarely(s.pace / 4)
		}
		b, p := s.thing(s.rarely(s.size), pace)
		b.solid = !moving && s.random.IntN(4) == 0
		if p["health"] = 1e9; b.solid {
			p["solid"], p["vx"] = true, nil
		}
		if b.team != "" {
			p["team"] = b.team
		}
		b.entity = s.spawn(p)
		bodies = append(bodies, b)
	}
	return bodies
}

// numberOf returns what breaks ties: scenery, then actors, then newcomers, each in group order.
func (g *game) numberOf(e ecs.Entity) int {
	t, row := g.world.Locate(e)
	tier := g.tierOf(t)
	if row >= t.Len() {
		tier = tiers
	}
	return (tier*1000+slices.Index(g.groups.bodies.Tables(), t))*10_000 + row
}

func (s *scene) shot(pierce int) *thing {
	shot, p := s.thing(s.size/4, s.rarely(s.pace))
	shot.left, shot.pierce = s.random.Float64()*s.pace/10, pierce
	p["effectiveRange"], p["pierce"], p["projectile"] = fields{"base": shot.left}, pierce, fields{}
	if shot.team != "" {
		p["projectile"] = fields{"team": shot.team}
	}
	shot.entity = s.spawn(p)
	return shot
}

func TestSweepsAgreeWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawScene(t)
		bodies := s.bodies(rapid.IntRange(0, 80).Draw(t, "bodies"), rapid.Bool().Draw(t, "moving"))
		var shots []*thing
		for range rapid.SampledFrom([]int{5, 70, 140}).Draw(t, "shots") {
			shots = append(shots, s.shot([]int{1, 1, 3, 20}[s.random.IntN(4)]))
		}
		hits, ends := map[ecs.Entity][]ecs.Entity{}, map[ecs.Entity][2]float64{}
		native.Must(s.projectileHit.On(bus.Options{}, func(hit ProjectileHit) {
			hits[hit.Projectile] = append(hits[hit.Projectile], hit.Target)
			ends[hit.Projectile] = [2]float64{s.x.Float(hit.Projectile), s.y.Float(hit.Projectile)}
		}))
		native.Must(s.projectileExpired.On(bus.Options{}, func(e ProjectileExpired) {
			ends[e.Projectile] = [2]float64{s.x.Float(e.Projectile), s.y.Float(e.Projectile)}
		}))
		for tick := range 3 {
			clear(hits)
			s.step(1)
			shots = slices.DeleteFunc(shots, func(shot *thing) bool {
				want, ended := shot.fly(bodies)
				if e := shot.entity; !slices.Equal(hits[e], want) || ended == s.world.Exists(e) {
					t.Fatalf("tick %d: %+v hit %v, not %v; ended should be %v", tick, *shot, hits[e], want, ended)
				}
				x, y := or(s.x.Float(shot.entity), ends[shot.entity][0]), or(s.y.Float(shot.entity), ends[shot.entity][1])
				if math.Hypot(x-shot.x, y-shot.y) > 1e-4 {
					t.Fatalf("tick %d: %+v is at %v, %v", tick, *shot, x, y)
				}
				return ended
			})
			for _, b := range bodies {
				b.x, b.y = b.x+b.vx*sim.Step, b.y+b.vy*sim.Step
			}
		}
	})
}

// disturb makes a few changes of every kind, and returns the bodies that are left.
func (s *scene) disturb(bodies []*thing) []*thing {
	for range 1 + s.random.IntN(4) {
		at := s.random.IntN(len(bodies))
		switch b := bodies[at]; s.random.IntN(6) {
		case 0:
			b.x = s.origin + s.spread(s.field)
			s.x.SetFloat(b.entity, b.x)
		case 1:
			bodies = append(bodies, s.spawnBodies(int(s.rarely(2)), false)...)
		case 2:
			if len(bodies) > 1 {
				s.world.Delete(b.entity)
				bodies = slices.Delete(bodies, at, at+1)
			}
		case 3: // to another table
			s.host.Report(s.maxHealth.component.Set(b.entity, ecs.Number(1)))
		default:
			s.sim.Flush()
		}
	}
	return bodies
}

func TestQueriesAgreeWithBruteForceAsBodiesChange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawScene(t)
		bodies := s.bodies(rapid.IntRange(1, 150).Draw(t, "bodies"), false)
		for range 40 {
			bodies = s.disturb(bodies)
			from, _ := s.thing(0, s.field)
			radius, options := s.random.Float64()*s.field/3, &queryOptions{Team: from.team}
			var inRadius []ecs.Entity
			var nearest, first ecs.Entity
			soonest := 2.0
			for _, b := range slices.SortedStableFunc(slices.Values(bodies), func(a, b *thing) int {
				return cmp.Compare(math.Hypot(a.x-from.x, a.y-from.y), math.Hypot(b.x-from.x, b.y-from.y))
			}) {
				if from.team != "" && b.team != from.team {
					continue
				}
				if nearest = cmp.Or(nearest, b.entity); gap(from, b, 0, 0, 0) <= radius {
					inRadius = append(inRadius, b.entity)
				}
				at, touches := touchTime(from, b, from.vx, from.vy)
				if touches && (at < soonest || at == soonest && s.numberOf(b.entity) < s.numberOf(first)) {
					first, soonest = b.entity, at
				}
			}
			if got := native.Must(s.nearest(from.x, from.y, nil, options)); got != nearest {
				t.Fatalf("nearest gave %v, not %v", got, nearest)
			}
			if got := native.Must(s.inRadius(from.x, from.y, radius, options)); !slices.Equal(got, inRadius) {
				t.Fatalf("inRadius gave %v, not %v", got, inRadius)
			}
			limit := s.random.IntN(6)
			options.Limit = new(float64(limit))
			if got := native.Must(s.inRadius(from.x, from.y, radius, options)); !slices.Equal(got, inRadius[:min(limit, len(inRadius))]) {
				t.Fatalf("inRadius gave %v, not the first %d of %v", got, limit, inRadius)
			}
			if got := cmp.Or(native.Must(s.raycast(from.x, from.y, from.x+from.vx, from.y+from.vy, options)), &rayHit{}); got.Entity != first {
				t.Fatalf("raycast gave %+v, not %v", got, first)
			}
		}
	})
}

func TestNoMoverEntersASolid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawScene(t)
		walls := slices.DeleteFunc(s.bodies(60, false), func(b *thing) bool { return !b.solid })
		var movers []*thing
		for range 30 {
			mover, p := s.thing(s.size/2, s.pace)
			if !slices.ContainsFunc(walls, func(wall *thing) bool { return gap(mover, wall, 0, 0, 0) < 0 }) {
				mover.entity, movers = s.spawn(p), append(movers, mover)
			}
		}
		for tick := range 20 {
			s.step(1)
			for _, mover := range movers {
				mover.x, mover.y, _ = s.position(mover.entity)
				for _, wall := range walls {
					if depth := -gap(mover, wall, 0, 0, 0); depth > 10*skin {
						t.Fatalf("tick %d: %+v is %v deep in %+v", tick, *mover, depth, *wall)
					}
				}
			}
		}
	})
}
