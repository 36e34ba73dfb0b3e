package lanes

import (
	"math"

	"github.com/umg/umg/internal/basics/number"
)

// Scalar is an operation from Add to Max, but for MultiplyAdd, on one lane.
func Scalar(op Op, a, b float64) float64 {
	switch op {
	case Add:
		return a + b
	case Subtract:
		return a - b
	case Multiply:
		return float64(a * b)
	case Divide:
		return a / b
	case Negate:
		return -a
	case Abs:
		return math.Abs(a)
	case Floor:
		return math.Floor(a)
	case Ceil:
		return math.Ceil(a)
	case Sqrt:
		return math.Sqrt(a)
	case Min:
		return number.Min(a, b)
	case Max:
		return number.Max(a, b)
	}
	panic("lanes: no scalar form of this operation")
}

// Holds is a comparison on one lane.
func Holds(op Op, a, b, c float64) bool {
	switch op {
	case Less:
		return a < b
	case LessOrEqual:
		return a <= b
	case Equal:
		return a == b
	}
	return b <= a && a <= c
}

// RunningSum adds the terms of each lane to sum, in order, and returns it. Each lane of
// before gets the sum as it was before that lane.
func RunningSum(before []float64, sum float64, terms []Operand) float64 {
	if len(terms) == 1 {
		term := terms[0]
		for lane := range before {
			before[lane] = sum
			sum += term.At(lane)
		}
		return sum
	}
	for lane := range before {
		before[lane] = sum
		for _, term := range terms {
			sum += term.At(lane)
		}
	}
	return sum
}
