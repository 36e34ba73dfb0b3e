package number

import "math"

// Clamp is math.clamp. A NaN in x comes through.
func Clamp(x, low, high float64) float64 { return Min(high, Max(low, x)) }

// Round is math.round.
func Round(x float64) float64 { return math.Floor(x + 0.5) }

// Norm is the length of a vector. It rounds each product, so that no compiler
// fuses them and Lua's own sum has the same bits.
func Norm(x, y, z float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z)) }

// Normalize is math.normalize. Like the interpreter's division, it never gives -0.
func Normalize(x, y, z float64) (float64, float64, float64) {
	if size := Norm(x, y, z); size > 0 {
		return x/size + 0, y/size + 0, z/size + 0
	}
	return 0, 0, 0
}
