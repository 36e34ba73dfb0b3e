package lanes

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

var oddNumbers = []float64{0, math.Copysign(0, -1), 1, -1, 0.5, math.Pi, math.Pi / 4, 1 << 28, 1<<28 - 1, 1e18, 1e300,
	-math.MaxFloat64, math.SmallestNonzeroFloat64, math.Inf(1), math.Inf(-1), math.NaN()}

func randomOperand(random *rand.Rand, uniform bool) Operand {
	v := new(Vector)
	for i := range v {
		if v[i] = math.Ldexp(random.NormFloat64(), random.IntN(12)-4); random.IntN(5) == 0 {
			v[i] = oddNumbers[random.IntN(len(oddNumbers))]
		}
	}
	if uniform {
		return Uniform(v, v[0])
	}
	return Varying(v)
}

// The portable kernels are held to Scalar and Holds below, so neither side can drift alone.
func TestKernelsGiveThePortableBits(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 200 * int(ops) {
		op := Op(round % int(ops))
		args := Args{N: 1 + random.IntN(Rows), A: randomOperand(random, random.IntN(6) == 0),
			B: randomOperand(random, op == Within || random.IntN(4) == 0), C: randomOperand(random, op == Within || random.IntN(4) == 0)}
		if op == Within && random.IntN(2) == 0 { // which leaves out only NaN
			args.B, args.C, args.N = Uniform(new(Vector), math.Inf(-1)), Uniform(new(Vector), math.Inf(1)), 1+args.N/4
		}
		var chosen Mask
		for lane, density := 0, random.Float64(); lane < args.N; lane++ {
			if random.Float64() < density {
				chosen.Add(lane)
			}
		}
		run := func(k Kernel) (out Vector, mask Mask) {
			args, mask := args, chosen
			args.Out, args.Mask = &out, &mask
			k(&args)
			return out, mask
		}
		got, gotMask := run(Kernels[op])
		want, wantMask := run(portable[op])
		for lane := range args.N {
			same := sameBits(got[lane], want[lane])
			if gotMask.Has(lane) != wantMask.Has(lane) || !same && (op < Sin || chosen.Has(lane)) {
				t.Fatalf("operation %d on %v, %v, %v gives %v, %v; want %v, %v", op, args.A.At(lane), args.B.At(lane),
					args.C.At(lane), got[lane], gotMask.Has(lane), want[lane], wantMask.Has(lane))
			}
		}
	}
}

func TestPortableKernelsGiveTheScalarBits(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, op := range []Op{Add, Subtract, Multiply, Divide, MultiplyAdd, Negate, Abs, Floor, Ceil, Sqrt, Min, Max, Less, LessOrEqual, Equal, Within} {
		args := Args{Out: new(Vector), Mask: new(Mask), N: Rows,
			A: randomOperand(random, false), B: randomOperand(random, op == Within), C: randomOperand(random, op == Within)}
		portable[op](&args)
		for lane := range Rows {
			a, b, c := args.A.At(lane), args.B.At(lane), args.C.At(lane)
			var same bool
			switch {
			case op >= Less:
				same = args.Mask.Has(lane) == Holds(op, a, b, c)
			case op == MultiplyAdd:
				same = sameBits(args.Out[lane], Scalar(Add, Scalar(Multiply, a, b), c))
			default:
				same = sameBits(args.Out[lane], Scalar(op, a, b))
			}
			if !same {
				t.Fatalf("operation %d on %v, %v, %v gives %v, %v", op, a, b, c, args.Out[lane], args.Mask.Has(lane))
			}
		}
	}
}

func sameBits(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}

func TestMaskNext(t *testing.T) {
	var m Mask
	m.SetFirst(65)
	m.Add(200)
	for from, want := range map[int]int{0: 0, 64: 64, 65: 200, 200: 200, 201: Rows, Rows: Rows} {
		if got := m.Next(from); got != want {
			t.Errorf("Next(%d) = %d, want %d", from, got, want)
		}
	}
}

func BenchmarkKernels(b *testing.B) {
	args := Args{Out: new(Vector), Mask: new(Mask), N: Rows}
	v := new(Vector)
	for i := range v {
		v[i] = float64(i*37%101) - 50.5
	}
	args.A, args.B, args.C = Varying(v), Uniform(new(Vector), 3), Uniform(new(Vector), 7)
	for op := range ops {
		for i, kernel := range []Kernel{portable[op], Kernels[op]} {
			b.Run(fmt.Sprint(op, []string{"/portable", "/fastest"}[i]), func(b *testing.B) {
				args.Mask.SetFirst(Rows)
				for b.Loop() {
					kernel(&args)
				}
			})
		}
	}
}
