package number

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestAtan2sGivesAtan2sBits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	edges := []float64{0, math.Copysign(0, -1), 1, -1, Steep, 1e-310, -1e-300, 1e300, math.Inf(-1), math.NaN()}
	side := func() float64 {
		if random.IntN(12) == 0 {
			return edges[random.IntN(len(edges))]
		}
		return math.Ldexp(random.Float64()-0.5, random.IntN(8))
	}
	const count = 50_003
	angles, ys, xs := make([]float64, count), make([]float64, count), make([]float64, count)
	for i := range count {
		ys[i], xs[i] = side(), side()
	}
	Atan2s(angles, ys, xs)
	for i, angle := range angles {
		if want := Atan2(ys[i], xs[i]); math.Float64bits(angle) != math.Float64bits(want) {
			t.Fatalf("the angle of %v, %v is %v, not %v", xs[i], ys[i], angle, want)
		}
	}
}
