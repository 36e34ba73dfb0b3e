package spatial

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/umg/umg/internal/dev/seeded"
)

func scatter(random *rand.Rand, count int, field, size float64) []Item {
	items := make([]Item, count)
	for i := range items {
		shape := Shape{HalfW: random.Float64() * size, HalfH: random.Float64() * size}
		items[i] = Item{Trail(shape, (random.Float64()-0.5)*field, (random.Float64()-0.5)*field, 0, 0), 1 << random.IntN(3)}
	}
	return items
}

func points(random *rand.Rand, count int, field, speed, reach float64) *Points {
	column := func(low, span float64) []float64 {
		values := make([]float64, count)
		for i := range values {
			values[i] = low + random.Float64()*span
		}
		return values
	}
	return &Points{column(-field/2, field), column(-field/2, field), column(-speed, 2*speed), column(-speed, 2*speed), column(0, reach)}
}

func drawRandom(t *rapid.T) *rand.Rand {
	return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
}

func drawScale(t *rapid.T, label string) float64 {
	return rapid.SampledFrom([]float64{0, 1e-3, 10, 300, 1e4, 1e9, 1e18}).Draw(t, label)
}

func sameBits(a, b []float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool { return math.Float64bits(x) == math.Float64bits(y) })
}

func overlap(a, b Box) bool {
	return a.MinX <= b.MaxX && b.MinX <= a.MaxX && a.MinY <= b.MaxY && b.MinY <= a.MaxY
}

func TestTreeFindsEveryOverlapOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random, field, size := drawRandom(t), drawScale(t, "field"), drawScale(t, "size")
		var tree Tree
		var items []Item
		check := func() {
			probe := Sweep(Shape{HalfW: field / 5, HalfH: field / 9}, field/7, 0, 0, 0)
			var got, want []int
			tree.Search(&probe, 3, 0, func(item int) { got = append(got, item) })
			for i, item := range items {
				if item.Layers&3 != 0 && overlap(item.Box, probe.box) {
					want = append(want, i)
				}
			}
			slices.Sort(got)
			if !slices.Equal(got, want) {
				t.Fatalf("found %v, not %v", got, want)
			}
		}
		// change moves, adds or removes some items, and returns which.
		change := func(count int) (changed []int) {
			removals := random.IntN(4)
			for _, item := range scatter(random, count, field, size) {
				if random.IntN(3) < removals {
					item.Layers = 0
				}
				changed = append(changed, random.IntN(len(items)))
				items[changed[len(changed)-1]] = item
			}
			return changed
		}
		for _, count := range rapid.SliceOfN(rapid.SampledFrom([]int{0, 1, 8, 9, 64, 65, 600}), 1, 4).Draw(t, "counts") {
			items = scatter(random, count, field, size)
			tree.Update(items)
			for range 4 {
				check()
				for _, i := range change(random.IntN(6*count + 1)) {
					tree.Set(i, &items[i])
				}
				check()
				change(count / 10)
				tree.Update(items)
			}
		}
	})
}

func TestMaskRulesOutOnlyWhatCannotTouch(t *testing.T) {
	ruledOut := 0
	rapid.Check(t, func(t *rapid.T) {
		random, field, speed, size := drawRandom(t), drawScale(t, "field"), drawScale(t, "speed"), drawScale(t, "size")
		items, moves := scatter(random, 100, field, size), points(random, 200, field, speed, 1)
		sets := []ItemSet{{Items: items[:50], Layers: 3}, {Items: items[50:], Layers: 3, First: 50}}
		var m Mask
		for range 6 {
			changed := &sets[min(random.IntN(4), 1)]
			copy(changed.Items[random.IntN(50):], scatter(random, 1+random.IntN(20), field, size))
			changed.Version++
			m.Paint(sets[1], sets[:1], 1e6, []float64{speed/2 + 1})
			for i, x := range moves.X {
				dx, dy, length := Step(moves.VX[i], moves.VY[i], 1)
				y := moves.Y[i]
				near, path := m.Near(x, y, dx, dy, length, 1), Box{min(x, x+dx) - 1, min(y, y+dy) - 1, max(x, x+dx) + 1, max(y, y+dy) + 1}
				for at, item := range items {
					if near != Several && near != at && item.Layers&3 != 0 && overlap(item.Box, path) {
						t.Fatalf("%v touches item %d, but Near gave %d", path, at, near)
					}
				}
				if near == None {
					ruledOut++
				}
			}
		}
	})
	if ruledOut == 0 {
		t.Error("no step was ruled out")
	}
}

func TestVectorPathsGiveThePortableBits(t *testing.T) {
	if !vectors {
		t.Skip("there is no vector code for this processor")
	}
	rapid.Check(t, func(t *rapid.T) {
		random, field, speed := drawRandom(t), drawScale(t, "field"), drawScale(t, "speed")
		items, a := scatter(random, 60, field, drawScale(t, "size")), points(random, rapid.IntRange(2, 300).Draw(t, "rows"), field, speed, speed)
		a.X[0], a.Y[0], a.X[1], a.Y[1] = -a.VX[0], -a.VY[0], 0, 0 // as targets: dead astern, and right on it
		b := &Points{slices.Clone(a.X), slices.Clone(a.Y), slices.Clone(a.VX), slices.Clone(a.VY), slices.Clone(a.Range)}
		agree := func(what string) {
			if !sameBits(slices.Concat(a.X, a.Y, a.VX, a.VY, a.Range), slices.Concat(b.X, b.Y, b.VX, b.VY, b.Range)) {
				t.Fatalf("%s differs", what)
			}
		}
		(&Chasers{a.VX, a.VY, a.X, a.Y, a.Range}).Steer(0.01)
		(&Chasers{b.VX, b.VY, b.X, b.Y, b.Range}).steerPortable(0, 0.01)
		agree("Steer")

		var m Mask
		var heldA, heldB [5]uint64
		m.Paint(ItemSet{Items: items, Layers: 7}, nil, 1e6, []float64{speed / 20})
		if m.usable {
			for _, p := range []*Points{a, b} { // right on the limits of range and of length
				p.VX[0], p.VY[0], p.Range[0] = 0, 0, Spent
				p.VX[1], p.VY[1], p.Range[1] = 16*m.reach, 0, math.Inf(1)
			}
			m.advancePortable(a, m.advanceVector(a, 0.125, 2*m.reach, heldA[:]), 0.125, 2*m.reach, heldA[:])
			m.advancePortable(b, 0, 0.125, 2*m.reach, heldB[:])
		}
		agree("Advance")
		if heldA != heldB {
			t.Fatalf("Advance held %x, not %x", heldA, heldB)
		}

		var tree Tree
		tree.Update(items)
		for _, probe := range []Probe{Nearby(a.X[1], a.Y[1], field/3), Sweep(Shape{Radius: 2}, a.X[0], a.Y[0], a.VX[0], a.VY[0])} {
			probe.layers = 5
			for i := range tree.nodes {
				var keysA, keysB [fanout]float64
				openA, openB := tree.nodes[i].measure(&probe, &keysA), tree.nodes[i].measurePortable(&probe, &keysB)
				for child := range fanout {
					if openA != openB || openA>>child&1 != 0 && !sameBits(keysA[child:child+1], keysB[child:child+1]) {
						t.Fatalf("measure gave %b %v, not %b %v", openA, keysA, openB, keysB)
					}
				}
			}
		}
	})
}

func BenchmarkAdvance(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	var m Mask
	m.Paint(ItemSet{Items: scatter(random, 1200, 7000, 24), Layers: 7}, nil, 1e6, []float64{8})
	const rows = 2048 * 42
	all, scratch := points(random, rows, 7000, 300, 1e12), new(Scratch)
	for b.Loop() {
		for i := 0; i < rows; i += 2048 {
			j := i + 2048
			m.Advance(&Points{all.X[i:j], all.Y[i:j], all.VX[i:j], all.VY[i:j], all.Range[i:j]}, 1e-5, 3, scratch)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/rows, "ns/row")
}

func BenchmarkPack(b *testing.B) {
	items := scatter(rand.New(rand.NewPCG(1, 2)), 1200, 7000, 24)
	var t Tree
	for b.Loop() {
		t.pack(items)
	}
}
