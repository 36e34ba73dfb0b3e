// Package simmath is arithmetic that gives the same bits on every processor, and
// the same as Lua's math, as saves, replays and hashes require of a system.
//
// Package math's functions of these names differ between processors. Its exact
// ones are safe: Sqrt, Abs, Floor, Ceil, Trunc, Round, Mod, Remainder, Frexp and Ldexp.
//
// In your own sums, write float64(a*b) + c. Without the conversion some compilers
// fuse the two steps and round only once, even across statements.
package simmath

import "github.com/umg/umg/internal/basics/number"

// Sin returns the sine of an angle in radians.
func Sin(x float64) float64 { return number.Sin(x) }

// Cos returns the cosine of an angle in radians.
func Cos(x float64) float64 { return number.Cos(x) }

// Atan2 returns the angle of the vector x, y, from -π to π.
func Atan2(y, x float64) float64 { return number.Atan2(y, x) }

// Atan2s is Atan2 for each row of a column, several times as fast.
func Atan2s(angles, ys, xs []float64) { number.Atan2s(angles, ys, xs) }

// Hypot returns the length of the vector x, y, without overflow on the way.
func Hypot(x, y float64) float64 { return number.Hypot(x, y) }

// Exp returns e to the power x.
func Exp(x float64) float64 { return number.Exp(x) }

// Log returns the natural logarithm.
func Log(x float64) float64 { return number.Log(x) }

// Pow returns x to the power y.
func Pow(x, y float64) float64 { return number.Pow(x, y) }
