package spatial

import (
	"math/rand/v2"
	"testing"
)

func scatter(random *rand.Rand, count int, field, size float64) []Item {
	items := make([]Item, count)
	for i := range items {
		shape := Shape{HalfW: random.Float64() * size, HalfH: random.Float64() * size}
		items[i] = Item{Trail(shape, (random.Float64()-0.5)*field, (random.Float64()-0.5)*field, 0, 0), 1 << random.IntN(3)}
	}
	return items
}

func flock(random *rand.Rand, count int, field, speed, reach float64) *Flock {
	column := func(low, span float64) []float64 {
		values := make([]float64, count)
		for i := range values {
			values[i] = low + random.Float64()*span
		}
		return values
	}
	return &Flock{column(-field/2, field), column(-field/2, field), column(-speed, 2*speed), column(-speed, 2*speed), column(0, reach)}
}

func BenchmarkCruise(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	var m Mask
	m.Forget()
	m.Paint(scatter(random, 1200, 7000, 24), 7, []float64{8})
	const rows = 2048 * 42
	all, held := flock(random, rows, 7000, 300, 1e12), make([]uint64, 32)
	for b.Loop() {
		for i := 0; i < rows; i += 2048 {
			j := i + 2048
			m.Cruise(&Flock{all.X[i:j], all.Y[i:j], all.VX[i:j], all.VY[i:j], all.Range[i:j]}, 1e-5, 3, held)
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

func BenchmarkFit(b *testing.B) {
	items := scatter(rand.New(rand.NewPCG(1, 2)), 1200, 7000, 24)
	var t Tree
	for b.Loop() {
		t.Update(items)
	}
}
