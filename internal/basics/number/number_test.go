package number

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestRoundResultsAreExact(t *testing.T) {
	check := func(name string, got, want float64) {
		t.Helper()
		if got != want {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
	for n := -1074; n <= 1023; n++ {
		check("a power of two", Pow(2, float64(n)), math.Ldexp(1, n))
		check("log2 of a power of two", Log2(math.Ldexp(1, n)), float64(n))
	}
	for n := -22; n <= 22; n++ {
		check("a power of ten", Pow(10, float64(n)), math.Pow10(n))
		check("log10 of a power of ten", Log10(math.Pow10(n)), float64(n))
	}
	check("27^(1/3)", Pow(27, 1.0/3), 3)
	check("exp(0)", Exp(0), 1)
	check("exp(1)", Exp(1), math.E)
	check("log(e)", Log(math.E), 1)
	check("cosh(0)", Cosh(0), 1)
	check("acos(-1)", Acos(-1), math.Pi)
	check("asin(1)", Asin(1), math.Pi/2)
	check("atan(1)", Atan(1), math.Pi/4)
	check("cos of the float64 nearest to a multiple of π/2", Cos(6381956970095103*0x1p797), -4.6871659242546276e-19)
	check("hypot(5, 12)", Hypot(5, 12), 13)
}

func TestPowByTableRoundsAsTheSeriesDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 300_000 {
		x := math.Abs(sample(random))
		y := math.Ldexp(random.NormFloat64(), random.IntN(12)-3) / Log(x)
		if !positiveFinite(x) || x == 1 {
			continue
		}
		if got, want := Pow(x, y), powBySeries(x, y); got != want {
			t.Fatalf("%v ^ %v is %v, want %v", x, y, got, want)
		}
	}
}

func TestNormalFollowsTheSequenceOfPackageRand(t *testing.T) {
	ours, theirs := rand.New(rand.NewPCG(9, 10)), rand.New(rand.NewPCG(9, 10))
	for i := range 1_000_000 {
		got, want := Normal(ours), theirs.NormFloat64()
		if ulpsApart(got, want) > 1 {
			t.Fatalf("draw %d is %v, want %v", i, got, want)
		}
	}
}

func BenchmarkFunctions(b *testing.B) {
	run := func(name string, f func(x float64) float64) {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				f(float64(i&4095+1) / 4099)
			}
		})
	}
	for _, name := range []string{"exp", "log", "log10", "sin", "tan", "asin", "atan", "tanh"} {
		run(name, Unary[name])
	}
	run("pow", func(x float64) float64 { return Pow(x*100, 1.7) })
	run("fmod", func(x float64) float64 { return Fmod(x*1000, 7) })
	buf := make([]byte, 0, 32)
	run("append whole", func(x float64) float64 { return float64(len(Append(buf, math.Floor(x*1e4)))) })
	run("append fraction", func(x float64) float64 { return float64(len(Append(buf, x))) })
	run("parse", func(float64) float64 {
		x, _ := Parse("1234.25")
		return x
	})
}
