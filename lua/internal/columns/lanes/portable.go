package lanes

import (
	"math"

	"github.com/umg/umg/lua/internal/number"
)

// The helpers below are inlined, and the functions given to them too.
var portable = [ops]Kernel{
	Copy:        func(k *Args) { k.A.CopyTo(k.Out[:k.N]) },
	Add:         func(k *Args) { k.each(func(a, b float64) float64 { return unsigned(a + b) }) },
	Subtract:    func(k *Args) { k.each(func(a, b float64) float64 { return unsigned(a - b) }) },
	Multiply:    func(k *Args) { k.each(func(a, b float64) float64 { return unsigned(a * b) }) },
	Divide:      func(k *Args) { k.each(func(a, b float64) float64 { return unsigned(a / b) }) },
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
	Within: func(k *Args) {
		highest := k.C.At(0)
		compare(k, func(a, lowest float64) bool { return a >= lowest && a <= highest })
	},
	Sin:   Unary(number.Sin),
	Cos:   Unary(number.Cos),
	Atan2: Binary(number.Atan2),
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

func multiplyAdd(k *Args) {
	out, a, b, c := k.Out[:k.N], k.A, k.B, k.C
	for i := range out {
		out[i] = unsigned(float64(a.At(i)*b.At(i)) + c.At(i)) // the conversion forbids fusing
	}
}

// unsigned turns -0 into 0, and changes nothing else.
func unsigned(x float64) float64 { return float64(x) + 0 }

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

func compare(k *Args, holds func(a, b float64) bool) {
	a, b := k.A, k.B
	for first := 0; first < k.N; first += 64 {
		var word uint64
		for i := min(first+64, k.N) - 1; i >= first; i-- {
			word <<= 1
			if holds(a.At(i), b.At(i)) {
				word++
			}
		}
		k.Mask[first/64] = word
	}
}
