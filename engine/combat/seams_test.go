package combat

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/umg/umg/bus"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
)

// cutUp covers a box with smaller ones that abut or overlap, cut on multiples of unit.
func cutUp(random *rand.Rand, left, top, right, bottom int, unit float64) []Box {
	w, h := right-left, bottom-top
	switch way := random.IntN(7); {
	case way < 4 && w > 1 && left < 20 && right > -20:
		at := left + 1 + random.IntN(w-1)
		lap := random.IntN(2) * random.IntN(right-at)
		return append(cutUp(random, at, top, right, bottom, unit), cutUp(random, left, top, at+lap/2, bottom, unit)...)
	case way < 6 && h > 1 && top < 6:
		at := top + 1 + random.IntN(h-1)
		return append(cutUp(random, left, top, right, at, unit), cutUp(random, left, at, right, bottom, unit)...)
	}
	return []Box{{float64(left+right) / 2 * unit, float64(top+bottom) / 2 * unit, float64(w) * unit, float64(h) * unit}}
}

// trial is a game with walls, and something that is sent at them.
type trial struct {
	unit         float64
	asTerrain    bool
	hitbox       fields
	x, y, vx, vy float64
	width        float64
	bounce       bool
}

// play lists where a body goes, and what a ray and a bullet meet.
func (r *trial) play(walls []Box) (seen []float64) {
	g := newGame()
	space := &Space{c: g.combat}
	if r.asTerrain {
		native.Must(0, space.SetTerrain(g.spawn(parts{"solid": true}), 0, walls))
	} else {
		for _, b := range walls {
			g.spawn(parts{"solid": true, "x": b.X, "y": b.Y, "hitbox": fields{"w": b.W, "h": b.H}})
		}
	}
	hit, _ := space.Raycast(r.x, r.y, r.x+r.vx, r.y+r.vy, Filter{Width: r.width})
	seen = append(seen, hit.Distance, hit.NX, hit.NY)

	var contacts []float64
	question := native.Must(bus.FindQuestion[ProjectileContact, string](g.host.Bus(), "projectileContact"))
	native.Must(question.Answer(bus.Options{}, func(c ProjectileContact) (string, bool) {
		contacts = append(contacts, c.X, c.Y, c.NX, c.NY)
		vx, vy := g.vx.Float(c.Projectile), g.vy.Float(c.Projectile)
		into := vx*c.NX + vy*c.NY
		g.vx.SetFloat(c.Projectile, vx-2*into*c.NX)
		g.vy.SetFloat(c.Projectile, vy-2*into*c.NY)
		return answerKeep, r.bounce
	}))
	var mover ecs.Entity
	for _, p := range []parts{{"projectile": fields{}}, {}} {
		p["x"], p["y"], p["vx"], p["vy"], p["hitbox"] = r.x, r.y, r.vx, r.vy, r.hitbox
		mover = g.spawn(p)
	}
	for range 12 {
		g.step(1)
		seen = append(seen, g.x.Float(mover), g.y.Float(mover))
	}
	return append(seen, contacts...)
}

func TestAWallCutIntoBoxesActsAsTheWholeWall(t *testing.T) {
	const halfLength, thickness = 60, 16
	rapid.Check(t, func(t *rapid.T) {
		random := seededBy(rapid.Uint64().Draw(t, "seed"))
		for range 4 {
			pick := func(from ...float64) float64 { return from[random.IntN(len(from))] }
			r := trial{unit: pick(1, 0.1, 16, 1.0/3), asTerrain: random.IntN(2) == 0, bounce: random.IntN(2) == 0}
			halfW, halfH := pick(0, 0.5, 1, 3, 8*random.Float64())*r.unit, pick(0, 0.5, 1, 3, 8*random.Float64())*r.unit
			r.hitbox = fields{"w": 2 * halfW, "h": 2 * halfH}
			if random.IntN(3) == 0 {
				r.hitbox = fields{"radius": halfH}
			}
			// Whole steps land on seams exactly.
			r.x = pick(0, 1, -2, 10*random.Float64()) * r.unit
			r.y = -halfH + pick(0, -1, -3, -3*random.Float64(), 1e-3, 0.3, 2.2*random.Float64())*r.unit
			r.vx = pick(0, 60, -60, 120, 1e-13, 200*random.Float64()-100) * r.unit
			r.vy = pick(0, 60, 60, 120, -6, 200*random.Float64()) * r.unit
			r.width = pick(0, 0, 2, 5*random.Float64()) * r.unit
			if r.y+halfH == 0 || r.y == 0 { // exactly on the face, where rounding decides what a bullet or ray touches
				r.y -= 1e-9 * r.unit
			}
			if r.vy == 0 && (math.Abs(r.vx) < 1e-9 || math.Abs(r.y+r.width/2) < 1e-6) {
				continue
			}
			whole := []Box{{0, thickness / 2 * r.unit, 2 * halfLength * r.unit, thickness * r.unit}}
			pieces := cutUp(random, -halfLength, 0, halfLength, thickness, r.unit)
			random.Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
			want, got := r.play(whole), r.play(pieces)
			for i := range max(len(want), len(got)) {
				if len(want) != len(got) || math.Abs(want[i]-got[i]) > 1e-4 {
					t.Fatalf("%+v: at %d, %d pieces gave\n%.6g, and the whole wall\n%.6g", r, i, len(pieces), got, want)
				}
			}
		}
	})
}

func TestABodyInsideAFloorIsStillStoppedByAWall(t *testing.T) {
	for _, hitbox := range []fields{{"w": 8, "h": 8}, {"radius": 4}} {
		g := newGame()
		for _, at := range [][2]int{{-8, 8}, {8, 8}, {24, 8}, {40, 8}, {40, -8}, {40, -24}} {
			g.spawn(parts{"solid": true, "x": at[0], "y": at[1], "hitbox": fields{"w": 16, "h": 16}})
		}
		body := g.spawn(parts{"x": 0, "y": -3, "vx": 120, "vy": 60, "hitbox": hitbox})
		g.step(30)
		if x, y := g.x.Float(body), g.y.Float(body); math.Abs(x-28) > 1e-5 || y != -3 {
			t.Errorf("%v stopped at %v, %v", hitbox, x, y)
		}
		g.x.SetFloat(body, 29)
		g.vx.SetFloat(body, -60)
		g.vy.SetFloat(body, -60)
		g.step(1)
		if x, y := g.x.Float(body), g.y.Float(body); x != 28 || y != -4 {
			t.Errorf("%v left the corner for %v, %v", hitbox, x, y)
		}
	}
}
