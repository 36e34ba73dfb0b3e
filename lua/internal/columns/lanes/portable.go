package lanes

import (
	"math"

	"github.com/umg/umg/internal/basics/number"
)

// The helpers below are inlined, and the functions given to them too.
var portable = [ops]Kernel{
	Copy:        func(k *Args) { k.A.CopyTo(k.Out[:k.N]) },
	Add:         add,
	Subtract:    subtract,
	Multiply:    multiply,
	Divide:      func(k *Args) { k.each(func(a, b float64) float64 { return a / b }) },
	MultiplyAdd: multiplyAdd,
	Negate:      func(k *Args) { k.eachOne(func(a float64) float64 { return -a }) },
	Abs:         func(k *Args) { k.eachOne(math.Abs) },
	Floor:       func(k *Args) { k.eachOne(math.Floor) },
	Ceil:        func(k *Args) { k.eachOne(math.Ceil) },
	Sqrt:        func(k *Args) { k.eachOne(math.Sqrt) },
	Min:         func(k *Args) { k.each(func(a, b float64) float64 { return pick(a < b, a, b) }) },
	Max:         func(k *Args) { k.each(func(a, b float64) float64 { return pick(a > b, a, b) }) },
	Select:      selectLanes,
	Less:        func(k *Args) { compare(k, func(a, b float64) bool { return a < b }) },
	LessOrEqual: func(k *Args) { compare(k, func(a, b float64) bool { return a <= b }) },
	Equal:       func(k *Args) { compare(k, func(a, b float64) bool { return a == b }) },
	Within:      within,
	Sin:         Unary(number.Sin),
	Cos:         Unary(number.Cos),
	Atan2:       Binary(number.Atan2),
}

// Unary returns a kernel that calls f for the lanes in Mask.
func Unary(f func(float64) float64) Kernel {
	return func(k *Args) {
		for lane := range k.Mask.Each {
			k.Out[lane] = f(k.A.At(lane))
		}
	}
}

// Binary returns a kernel that calls f for the lanes in Mask.
func Binary(f func(a, b float64) float64) Kernel {
	return func(k *Args) {
		for lane := range k.Mask.Each {
			k.Out[lane] = f(k.A.At(lane), k.B.At(lane))
		}
	}
}

func (k *Args) eachOne(f func(float64) float64) {
	out, a := k.Out[:k.N], k.A
	for i := range out {
		out[i] = f(a.At(i))
	}
}

func (k *Args) each(f func(a, b float64) float64) {
	out, a, b := k.Out[:k.N], k.A, k.B
	for i := range out {
		out[i] = f(a.At(i), b.At(i))
	}
}

// four returns the lanes from a multiple of four on. The commonest operations
// take so many at a step, as the compiler unrolls nothing.
func (o Operand) four(lane int) *[4]float64 { return (*[4]float64)(o.vector[lane&o.wrap&(Rows-4):]) }

func add(k *Args) {
	out, x, y := Varying(k.Out), k.A, k.B
	for i, n := 0, k.N; i < n; i += 4 {
		o, a, b := out.four(i), x.four(i), y.four(i)
		o[0], o[1] = a[0]+b[0], a[1]+b[1]
		o[2], o[3] = a[2]+b[2], a[3]+b[3]
	}
}

func subtract(k *Args) {
	out, x, y := Varying(k.Out), k.A, k.B
	for i, n := 0, k.N; i < n; i += 4 {
		o, a, b := out.four(i), x.four(i), y.four(i)
		o[0], o[1] = a[0]-b[0], a[1]-b[1]
		o[2], o[3] = a[2]-b[2], a[3]-b[3]
	}
}

func multiply(k *Args) {
	out, x, y := Varying(k.Out), k.A, k.B
	for i, n := 0, k.N; i < n; i += 4 {
		o, a, b := out.four(i), x.four(i), y.four(i)
		o[0], o[1] = a[0]*b[0], a[1]*b[1]
		o[2], o[3] = a[2]*b[2], a[3]*b[3]
	}
}

// multiplyAdd converts each product, which forbids fusing it with the sum.
func multiplyAdd(k *Args) {
	out, x, y, z := Varying(k.Out), k.A, k.B, k.C
	for i, n := 0, k.N; i < n; i += 4 {
		o, a, b, c := out.four(i), x.four(i), y.four(i), z.four(i)
		o[0], o[1] = float64(a[0]*b[0])+c[0], float64(a[1]*b[1])+c[1]
		o[2], o[3] = float64(a[2]*b[2])+c[2], float64(a[3]*b[3])+c[3]
	}
}

// pick chooses between the bits, which compiles to no branch.
func pick(first bool, a, b float64) float64 {
	chosen, other := math.Float64bits(b), math.Float64bits(a)
	if first {
		chosen = other
	}
	return math.Float64frombits(chosen)
}

func selectLanes(k *Args) {
	out, a, b, mask := k.Out[:k.N], k.A, k.B, k.Mask
	for i := range out {
		out[i] = pick(mask.Has(i), a.At(i), b.At(i))
	}
}

func within(k *Args) {
	k.Mask.SetFirst(k.N)
	a, lowest, highest := k.A, k.B.At(0), k.C.At(0)
	for i := range k.N {
		if x := a.At(i); !(x >= lowest && x <= highest) {
			k.Mask[i>>6] &^= 1 << (i & 63)
		}
	}
}

func compare(k *Args, holds func(a, b float64) bool) {
	*k.Mask = Mask{}
	for i := range k.N {
		if holds(k.A.At(i), k.B.At(i)) {
			k.Mask.Add(i)
		}
	}
}
