package ships

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/umg/umg/engine/combat"
	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/engine/native"
	"github.com/umg/umg/internal/game/sim"
)

// battle is ships that drift in a cube and keep a fixed number of rounds in the air.
type battle struct {
	*rig
	dice
	fleet        []ecs.Entity
	drifts       []vec3
	rounds       int
	speed, reach float64 // of the next round
	hits         int
}

func newBattle(t failer, ships, rounds int, size, speed float64) *battle {
	b := &battle{rig: quietRig(t), dice: dice{rand.New(rand.NewPCG(1, 2))}, rounds: rounds, speed: speed}
	for range ships {
		b.fleet = append(b.fleet, b.ship(b.point(size), b.attitude(), b.defs(8, 6)...))
		b.drifts = append(b.drifts, b.point(1))
	}
	on(b.partHit, func(PartHit) { b.hits++ })
	for range 240 { // the first rounds run out of range, and buffers reach their size
		b.step()
	}
	return b
}

// step moves the ships, replaces the spent rounds and runs a whole tick.
func (b *battle) step() {
	if b.sim.Ticks%60 == 0 {
		for i := range b.drifts {
			b.drifts[i] = b.drifts[i].Times(-1)
		}
	}
	for i, ship := range b.fleet {
		b.transform.position.set(ship, b.transform.position.get(ship).Add(b.drifts[i]))
	}
	for range b.rounds - b.bullets.group.Len() {
		owner := b.fleet[b.IntN(len(b.fleet))]
		b.reach = 500 + 1500*b.Float64()
		native.Must(b.fire(bulletOptions{From: vector(b.transform.position.get(owner)), Direction: vector(b.point(1)), Speed: &b.speed, Range: &b.reach, Owner: owner}))
	}
	b.run(1)
}

// everyPair finds the contacts with no index, rejecting each pair by its bounds first.
func (b *battle) everyPair() (contacts int) {
	var near []int32
	for _, t := range b.bullets.group.Tables() {
		for _, round := range t.Entities() {
			s := sweep{from: b.transform.position.get(round), step: b.bullets.velocity.get(round).Times(sim.Step),
				share: 1, round: round, side: combat.Side{Owner: ecs.EntityOf(b.bullets.owner.Float(round)), Team: b.bullets.team.Float(round)}}
			bounds := span(s.from, s.step)
			near = near[:0]
			for at := range b.hulls {
				if b.hulls[at].bounds.overlaps(&bounds) {
					near = append(near, int32(at))
				}
			}
			if _, ok := b.firstContact(&s, near); ok {
				contacts++
			}
		}
	}
	return contacts
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	b := newBattle(t, 50, 2000, 200, 600)
	before := b.hits
	if allocations := testing.AllocsPerRun(100, b.step); allocations != 0 || b.hits == before {
		t.Errorf("%v allocations a tick, over %d hits", allocations, b.hits-before)
	}
}

// BenchmarkBattle times whole ticks of 1,000 ships and 100,000 rounds, and compares
// them with the search alone when it tests every pair.
func BenchmarkBattle(b *testing.B) {
	for _, c := range []struct {
		name        string
		size, speed float64
	}{{"open", 1000, 600}, {"crowded", 200, 600}, {"fast", 1000, 6000}} {
		b.Run(c.name, func(b *testing.B) {
			fight := newBattle(b, 1000, 100_000, c.size, c.speed)
			fight.hits = 0
			b.ReportAllocs()
			for b.Loop() {
				fight.step()
			}
			start := time.Now()
			fight.everyPair()
			b.ReportMetric(float64(time.Since(start))*float64(b.N)/float64(b.Elapsed()), "x-faster")
			b.ReportMetric(float64(fight.hits)/float64(b.N), "hits/op")
		})
	}
}
