//go:build !purego

package lanes

import (
	"math"

	"golang.org/x/sys/cpu"

	"github.com/umg/umg/internal/basics/number"
)

func accelerated(kernels [ops]Kernel) [ops]Kernel {
	if !cpu.X86.HasAVX2 {
		return kernels
	}
	return [ops]Kernel{
		Copy: kernels[Copy], Add: addAVX2, Subtract: subtractAVX2, Multiply: multiplyAVX2, Divide: divideAVX2,
		MultiplyAdd: multiplyAddAVX2, Negate: negateAVX2, Abs: absAVX2, Floor: floorAVX2, Ceil: ceilAVX2,
		Sqrt: sqrtAVX2, Min: minAVX2, Max: maxAVX2, Select: selectAVX2,
		Less: lessAVX2, LessOrEqual: lessOrEqualAVX2, Equal: equalAVX2, Within: withinAVX2,
		Sin:   completed(sinAVX2, func(k *Args, lane int) float64 { return number.Sin(k.A.At(lane)) }),
		Cos:   completed(cosAVX2, func(k *Args, lane int) float64 { return number.Cos(k.A.At(lane)) }),
		Atan2: completed(atan2AVX2, func(k *Args, lane int) float64 { return number.Atan2(k.A.At(lane), k.B.At(lane)) }),
	}
}

// completed follows vector code with Go, for the unusual arguments that it left.
func completed(vector Kernel, scalar func(k *Args, lane int) float64) Kernel {
	return func(k *Args) {
		if vector(k); k.missed == 0 {
			return
		}
		for lane := range k.Mask.Each {
			if math.IsNaN(k.Out[lane]) {
				k.Out[lane] = scalar(k, lane)
			}
		}
	}
}

// quad is a constant in each lane of a register.
type quad [4]float64

// constants is read by the assembly, which gets its offsets from go_asm.h.
type constants struct {
	sign, one, half, maxAngle, rounder, twoOverPi quad
	minSide, maxSide, steep                       quad
	eighthTurn, halfPi, pi                        quad
	eighthTurnRest, halfPiRest, piRest            quad
	quarterTurn, sine, cosine, arcAbove, arcBelow [6]quad
	shifts                                        [Block]uint64 // bring each bit of a byte to the top of its lane
}

var shared = constants{
	sign: wide(math.Copysign(0, -1)), one: wide(1), half: wide(0.5),
	maxAngle: wide(number.MaxAngle), rounder: wide(number.Rounder), twoOverPi: wide(2 / math.Pi),
	minSide: wide(number.MinSide), maxSide: wide(number.MaxSide), steep: wide(number.Steep),
	eighthTurn: wide(math.Pi / 4), halfPi: wide(math.Pi / 2), pi: wide(math.Pi),
	eighthTurnRest: wide(number.HalfPiRest / 2), halfPiRest: wide(number.HalfPiRest), piRest: wide(2 * number.HalfPiRest),
	quarterTurn: widen(number.QuarterTurn[:]), sine: widen(number.SineTerms[:]), cosine: widen(number.CosineTerms[:]),
	arcAbove: widen(number.ArcAbove[:]), arcBelow: widen(number.ArcBelow[:]),
	shifts: [Block]uint64{63, 62, 61, 60, 59, 58, 57, 56},
}

// Tools that read only Go would think shared unused.
var _ = &shared

func wide(x float64) quad { return quad{x, x, x, x} }

func widen(terms []float64) (quads [6]quad) {
	for i, term := range terms {
		quads[i] = wide(term)
	}
	return quads
}

func addAVX2(k *Args)
func subtractAVX2(k *Args)
func multiplyAVX2(k *Args)
func divideAVX2(k *Args)
func multiplyAddAVX2(k *Args)
func negateAVX2(k *Args)
func absAVX2(k *Args)
func floorAVX2(k *Args)
func ceilAVX2(k *Args)
func sqrtAVX2(k *Args)
func minAVX2(k *Args)
func maxAVX2(k *Args)
func selectAVX2(k *Args)
func lessAVX2(k *Args)
func lessOrEqualAVX2(k *Args)
func equalAVX2(k *Args)
func withinAVX2(k *Args)
func sinAVX2(k *Args)
func cosAVX2(k *Args)
func atan2AVX2(k *Args)
