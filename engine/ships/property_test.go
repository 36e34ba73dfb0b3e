package ships

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	_ "github.com/umg/umg/internal/dev/seeded"
)

// dice gives shapes in general position. Rapid's own floats favour round numbers,
// whose shots graze edges, where rounding may fairly go either way.
type dice struct{ *rand.Rand }

func drawDice(t *rapid.T) dice { return dice{rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))} }

func (d dice) point(reach float64) vec3 {
	return vec3{X: 2*d.Float64() - 1, Y: 2*d.Float64() - 1, Z: 2*d.Float64() - 1}.Times(reach)
}

func (d dice) attitude() quat {
	q, _ := quat{vec3{X: d.NormFloat64(), Y: d.NormFloat64(), Z: d.NormFloat64()}, d.NormFloat64()}.unit()
	return q
}

func (d dice) defs(count int, size float64) (defs []ecs.Value) {
	for i := range count {
		defs = append(defs, part(fmt.Sprint("part", i), d.point(size), abs(d.point(size/2)), 1e12, false))
	}
	return defs
}

func TestMovingShipAndShotTogetherHitsTheSamePart(t *testing.T) {
	hits := 0
	rapid.Check(t, func(t *rapid.T) {
		d := drawDice(t)
		defs := d.defs(rapid.IntRange(1, 8).Draw(t, "parts"), 5)
		var shots [][2]vec3
		for range 20 {
			from := d.point(15)
			shots = append(shots, [2]vec3{from, d.point(4).Sub(from).Times(2 * d.Float64())})
		}
		// play shifts and turns the whole scene, and lets all of it drift for the tick.
		play := func(shift vec3, turn quat, drift vec3) []string {
			r := quietRig(t)
			ship := r.ship(shift, turn, defs...)
			r.run(1)
			var rounds []ecs.Entity
			for _, shot := range shots {
				rounds = append(rounds, r.shoot(shift.Add(turn.turn(shot[0])), turn.turn(shot[1]).Add(drift), 1))
			}
			struck := make([]string, len(shots))
			on(r.partHit, func(hit PartHit) { struck[slices.Index(rounds, hit.Round)] = hit.Part; hits++ })
			r.transform.position.set(ship, shift.Add(drift))
			r.run(1)
			return struck
		}
		still, moved := play(vec3{}, upright, vec3{}), play(d.point(1e5), d.attitude(), d.point(100))
		if !slices.Equal(still, moved) {
			t.Fatalf("at rest the shots hit %q, and moved they hit %q", still, moved)
		}
	})
	if hits == 0 {
		t.Error("no shot hit anything")
	}
}

// The model walks along the shot, and asks at each point which boxes hold it.
func TestSweepingAgreesWithWalking(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := drawDice(t)
		list := listOf(design(d.defs(6, 5)...))
		from := d.point(10)
		step := d.point(4).Sub(from).Times(2)
		depth := func(at int, along float64) float64 {
			beyond := abs(from.Add(step.Times(along)).Sub(list.def(at).centre())).Sub(list.def(at).half())
			return -max(beyond.X, beyond.Y, beyond.Z)
		}
		hit, along := list.firstAlong(from, step)
		if hit < 0 {
			along = 1
		} else if depth(hit, along) < -1e-9 {
			t.Fatalf("the contact is outside part %d", hit)
		}
		for walked := 0.0; walked < along; walked += 0.001 {
			for at := range list.defs {
				if depth(at, walked) > 1e-9 {
					t.Fatalf("the shot is inside part %d at %v, before its contact at %v", at, walked, along)
				}
			}
		}
	})
}

func TestTheBroadPhaseMissesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, r := drawDice(t), quietRig(t)
		spread := math.Pow(10, float64(rapid.IntRange(0, 3).Draw(t, "spread")))
		var ships []ecs.Entity
		for range rapid.IntRange(1, 60).Draw(t, "ships") {
			ships = append(ships, r.ship(d.point(spread), d.attitude(), d.defs(2, math.Exp(2*d.NormFloat64()))...))
		}
		r.run(1)
		for _, ship := range ships {
			r.transform.position.set(ship, r.transform.position.get(ship).Add(d.point(math.Exp(d.NormFloat64()))))
		}
		native.Must(r.fire(bulletOptions{From: vector{X: 1e9}, Direction: vector{X: 1}, Speed: new(math.Exp(4 + 2*d.NormFloat64()))}))
		r.run(1)
		everyHull := make([]int32, len(r.hulls))
		for at := range everyHull {
			everyHull[at] = int32(at)
		}
		for range 100 {
			s := sweep{from: d.point(spread), step: d.point(math.Exp(1 + 2*d.NormFloat64())), share: d.Float64(), side: combat.Side{Team: math.NaN()}}
			r.index.query(s.from, s.step)
			got, gotAny := r.firstContact(&s, r.index.found)
			if want, wantAny := r.firstContact(&s, everyHull); got != want || gotAny != wantAny {
				t.Fatalf("the index gives %+v, and every hull gives %+v", got, want)
			}
		}
	})
}
