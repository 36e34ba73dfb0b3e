// Package number is Lua's arithmetic, and its numerals, on plain float64 values.
// The interpreter, the column compiler and the engine all use it, and it gives
// the same bits on every processor. Read number.go first.
//
// Package math does not: some of its functions have assembly variants, and on
// arm64 the compiler fuses the multiplies and adds of the rest. So this package
// calls only those of its functions that are exact, such as Sqrt and Floor, and
// writes float64(a*b) wherever a product could meet a sum, which forbids fusing.
// The sign and payload of a NaN still differ by processor: never let them show.
package number

import (
	"math"
	"math/bits"
)

// The layout of a float64.
const (
	signBit      = 1 << 63
	fractionBits = 52
	exponentBias = 1023
)

// unpack writes a positive, finite x as mantissa * 2^exponent, with a mantissa of exactly 53 bits.
func unpack(x float64) (mantissa uint64, exponent int) {
	exponent = -exponentBias - fractionBits
	if x < 0x1p-1022 {
		x, exponent = x*0x1p64, exponent-64
	}
	raw := math.Float64bits(x)
	return raw&(1<<fractionBits-1) | 1<<fractionBits, exponent + int(raw>>fractionBits)
}

// SeedBits is math.Float64bits, but gives every NaN the bits that 0/0 has on amd64.
func SeedBits(x float64) uint64 {
	if x != x {
		return 0xfff8 << 48
	}
	return math.Float64bits(x)
}

// Mod is a % b.
func Mod(a, b float64) float64 { return a - float64(math.Floor(a/b)*b) }

// Fmod is math.fmod: the exact remainder, with the sign of a.
func Fmod(a, b float64) float64 {
	dividend, divisor := math.Abs(a), math.Abs(b)
	if dividend < divisor {
		return a
	}
	if !positiveFinite(dividend) || !positiveFinite(divisor) {
		return math.NaN()
	}
	rest, from := unpack(dividend)
	modulus, to := unpack(divisor)
	rest %= modulus
	for gap := from - to; gap > 0; gap -= 63 {
		shift := min(gap, 63)
		_, rest = bits.Div64(rest>>(64-shift), rest<<shift, modulus)
	}
	return math.Copysign(math.Ldexp(float64(rest), to), a)
}

// Min is one step of math.min: b wins a tie and any comparison with NaN.
func Min(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}

// Max is one step of math.max: b wins a tie and any comparison with NaN.
func Max(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}

// Unary holds the pure math functions of one argument, by their Lua names.
var Unary = map[string]func(float64) float64{
	"abs": math.Abs, "ceil": math.Ceil, "floor": math.Floor, "sqrt": math.Sqrt,
	"sin": Sin, "cos": Cos, "tan": Tan,
	"asin": Asin, "acos": Acos, "atan": Atan,
	"sinh": Sinh, "cosh": Cosh, "tanh": Tanh,
	"exp": Exp, "log": Log, "log10": Log10,
	"deg": func(x float64) float64 { return float64(x * (180 / math.Pi)) },
	"rad": func(x float64) float64 { return float64(x * (math.Pi / 180)) },
}

// Binary holds the pure math functions of two arguments, by their Lua names.
// min and max fold any further arguments from the left.
var Binary = map[string]func(a, b float64) float64{
	"atan2": Atan2, "fmod": Fmod, "pow": Pow,
	"min": Min, "max": Max, "log": LogBase,
}
