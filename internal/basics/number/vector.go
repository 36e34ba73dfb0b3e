package number

import "math"

// Clamp is math.clamp. A NaN in x comes through.
func Clamp(x, low, high float64) float64 { return Min(high, Max(low, x)) }

// Round is math.round.
func Round(x float64) float64 { return math.Floor(x + 0.5) }

// Norm is the length of a vector. It rounds each product, so that no compiler
// fuses them and Lua's own sum has the same bits.
func Norm(x, y, z float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z)) }

// Hypot is the length of a vector, even one whose squares would overflow or underflow.
func Hypot(x, y float64) float64 {
	square := float64(x*x) + float64(y*y)
	if square > 0x1p-900 && square <= math.MaxFloat64 {
		return math.Sqrt(square)
	}
	return hypotOfExtremes(x, y, square)
}

func hypotOfExtremes(x, y, square float64) float64 {
	if math.IsInf(x, 0) || math.IsInf(y, 0) {
		return math.Inf(1)
	}
	scale := 0x1p600
	if square > 1 {
		scale = 0x1p-600
	}
	return Norm(x*scale, y*scale, 0) / scale
}

// Normalize is math.normalize.
func Normalize(x, y, z float64) (float64, float64, float64) {
	if size := Norm(x, y, z); size > 0 {
		return x / size, y / size, z / size
	}
	return 0, 0, 0
}
