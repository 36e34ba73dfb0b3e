package number

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTrigonometryAgreesWithPackageMath(t *testing.T) {
	check := func(name string, y, x, got, want, ulps float64) {
		t.Helper()
		ulp := math.Abs(want - math.Nextafter(want, 0))
		if math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > ulps*ulp || got == 0 && math.Signbit(got) != math.Signbit(want) {
			t.Fatalf("%s of %v, %v = %v, want %v", name, y, x, got, want)
		}
	}
	landmarks := []float64{0, math.Copysign(0, -1), 1, -1, math.Inf(1), math.Inf(-1), math.NaN(), math.MaxFloat64}
	for _, y := range landmarks {
		check("Sin", y, 0, Sin(y), math.Sin(y), 1)
		check("Cos", y, 0, Cos(y), math.Cos(y), 1)
		for _, x := range landmarks {
			check("Atan2", y, x, Atan2(y, x), math.Atan2(y, x), 1)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 200_000 {
		y, x := math.Ldexp(random.NormFloat64(), random.IntN(50)-20), math.Ldexp(random.NormFloat64(), random.IntN(8))
		check("Sin", y, 0, Sin(y), math.Sin(y), 2)
		check("Cos", y, 0, Cos(y), math.Cos(y), 2)
		check("Atan2", y, x, Atan2(y, x), math.Atan2(y, x), 3)
	}
}
