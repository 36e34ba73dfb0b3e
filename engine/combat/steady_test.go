package combat

import (
	"hash/fnv"
	"math"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/umg/umg/engine/combat/internal/spatial"
	"github.com/umg/umg/engine/ecs"
)

var shots = map[string]parts{
	"plain":     {},
	"pooled":    {"pool": 40_000},
	"piercing":  {"pierce": 3},
	"homing":    {"homing": fields{}},
	"explosive": {"explosive": fields{"radius": 30, "damage": 5}},
}

func withCores(t *testing.T, cores int) {
	before := runtime.GOMAXPROCS(cores)
	t.Cleanup(func() { runtime.GOMAXPROCS(before) })
}

func memory() (stats runtime.MemStats) {
	runtime.ReadMemStats(&stats)
	return stats
}

// The runtime allocates now and then for goroutines and threads, so the test
// asks for one clean stretch of ticks rather than for all of them.
func TestSteadyTicksAllocateNothing(t *testing.T) {
	withCores(t, 2)
	for name, shot := range shots {
		g := swarm(250, shot)
		g.step(90)
		least := uint64(math.MaxUint64)
		for try := 0; try < 30 && least > 0; try++ {
			before := memory().Mallocs
			g.step(30)
			least = min(least, memory().Mallocs-before)
		}
		if least > 0 {
			t.Errorf("%s: at least %d allocations in each 30 ticks", name, least)
		}
	}
}

func TestProjectileCostsAtMost250Bytes(t *testing.T) {
	for _, turrets := range []int{330, 400, 480, 580} { // storage grows in steps
		g := swarm(turrets, nil)
		runtime.GC()
		before := memory().HeapAlloc
		g.step(120)
		runtime.GC()
		if each := (memory().HeapAlloc - before) / uint64(g.groups.projectiles.Len()); each > 250 {
			t.Errorf("with %d turrets a projectile costs %d bytes", turrets, each)
		}
	}
}

func TestNoGoroutineOutlivesATick(t *testing.T) {
	withCores(t, 4)
	before := runtime.NumGoroutine()
	swarm(400, nil).step(60)
	for wait := time.Millisecond; runtime.NumGoroutine() > before; wait *= 2 {
		if time.Sleep(wait); wait > 2*time.Second {
			t.Fatalf("%d goroutines are left over", runtime.NumGoroutine()-before)
		}
	}
}

// digest covers every number of every entity, in the world's order.
func (g *game) digest() uint64 {
	hash := fnv.New64()
	all, _ := g.world.Group()
	for _, t := range all.Tables() {
		for _, f := range []*ecs.Field{g.x.Field, g.y.Field, g.vx.Field, g.vy.Field, g.rot.Field, g.health.Field, g.effectiveRange.current} {
			for row, e := range t.Entities() {
				hash.Write(strconv.AppendUint(nil, uint64(e)^math.Float64bits(t.Column(f).View().At(row)), 36))
			}
		}
	}
	return hash.Sum64()
}

func TestResultsDependOnNeitherCoresNorCaches(t *testing.T) {
	for name, shot := range shots {
		withCores(t, 1)
		alone := swarm(300, shot)
		alone.step(90)

		withCores(t, 3)
		shared := swarm(300, shot)
		for range 9 {
			shared.step(10)
			shared.forgetCaches()
		}
		if alone.digest() != shared.digest() {
			t.Errorf("%s: the worlds differ", name)
		}
	}
}

// forgetCaches leaves the module as loading a save would.
func (g *game) forgetCaches() {
	g.index = index{}
	g.openIndex()
	g.flight.mask, g.walls.mask = spatial.Mask{}, spatial.Mask{}
	clear(g.factory.prototypes)
	clear(g.factory.byName)
	clear(g.pools.queues)
	g.factory.fan, g.pools.lastBirth = fan{}, 0
}

// BenchmarkSwarm times each tick from an empty sky, so that the worst while storage
// grows can be held against the usual one afterwards.
func BenchmarkSwarm(b *testing.B) {
	const growing, steady = 100, 100
	for _, turrets := range []int{400, 4000} {
		b.Run(strconv.Itoa(turrets), func(b *testing.B) {
			var usual, worst []float64
			for b.Loop() {
				g, times := swarm(turrets, nil), make([]float64, growing+steady)
				for tick := range times {
					start := time.Now()
					g.step(1)
					times[tick] = time.Since(start).Seconds() * 1000
				}
				worst = append(worst, slices.Max(times[1:growing]))
				usual = append(usual, times[growing:]...)
			}
			slices.Sort(usual)
			b.ReportMetric(usual[len(usual)/2], "ms/tick")
			b.ReportMetric(slices.Min(worst), "ms/worst-growing-tick")
		})
	}
}
