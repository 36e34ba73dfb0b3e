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
		Sin:   completed(sinAVX2, number.Sin),
		Cos:   completed(cosAVX2, number.Cos),
		Atan2: atan2,
	}
}

// completed follows vector code with Go, for the unusual arguments that it left.
func completed(vector Kernel, scalar func(float64) float64) Kernel {
	return func(k *Args) {
		vector(k)
		if k.missed == 0 {
			return
		}
		for lane := range k.Mask.Each {
			if math.IsNaN(k.Out[lane]) {
				k.Out[lane] = scalar(k.A.At(lane))
			}
		}
	}
}

// atan2 gives each block that has a lane in the mask to package number, which has its own vector code.
func atan2(k *Args) {
	for first := k.Mask.Next(0) &^ (Block - 1); first < k.N; {
		end := first + Block
		for !k.A.IsUniform() && !k.B.IsUniform() && end < k.N && k.Mask.Next(end) < end+Block {
			end += Block
		}
		number.Atan2s(k.Out[first:end], k.A.vector[first&k.A.wrap:], k.B.vector[first&k.B.wrap:])
		first = k.Mask.Next(end) &^ (Block - 1)
	}
}

// quad is a constant in each lane of a register.
type quad [4]float64

// constants is read by the assembly, which gets its offsets from go_asm.h.
type constants struct {
	sign, one, half, maxAngle, rounder, twoOverPi quad
	quarterTurn, sine, cosine                     [6]quad
	shifts                                        [Block]uint64 // bring each bit of a byte to the top of its lane
}

var shared = constants{
	sign: wide(math.Copysign(0, -1)), one: wide(1), half: wide(0.5),
	maxAngle: wide(number.MaxAngle), rounder: wide(number.Rounder), twoOverPi: wide(2 / math.Pi),
	quarterTurn: widen(number.QuarterTurn[:]), sine: widen(number.SineTerms[:]), cosine: widen(number.CosineTerms[:]),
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
