// Package number is Lua's arithmetic on plain float64 values. The interpreter
// and the column compiler both use it, so they give the same bits.
//
// It answers these faults of gopher-lua: % is C's fmod and not a-floor(a/b)*b;
// ^ and log10 are several units off in the last place; numbers print with 17
// digits; and numerals are read by Go's rules, where 010 is 8 and 1_0 is 10.
package number

import "math"

// Mod is a % b.
func Mod(a, b float64) float64 {
	// The conversion keeps the compiler from fusing the multiply and subtract.
	return a - float64(math.Floor(a/b)*b)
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

// LogBase is math.log(x, base).
func LogBase(x, base float64) float64 { return math.Log2(x) * (1 / math.Log2(base)) }

// Unary holds the pure math functions of one argument, by their Lua names.
var Unary = map[string]func(float64) float64{
	"abs": math.Abs, "ceil": math.Ceil, "floor": math.Floor, "sqrt": math.Sqrt,
	"sin": Sin, "cos": Cos, "tan": math.Tan,
	"asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
	"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh,
	"exp": math.Exp, "log": math.Log, "log10": Log10,
	"deg": func(x float64) float64 { return x * (180 / math.Pi) },
	"rad": func(x float64) float64 { return x * (math.Pi / 180) },
}

// Binary holds the pure math functions of two arguments, by their Lua names.
// min and max fold any further arguments from the left.
var Binary = map[string]func(a, b float64) float64{
	"atan2": Atan2, "fmod": math.Mod, "pow": Pow,
	"min": Min, "max": Max, "log": LogBase,
}
