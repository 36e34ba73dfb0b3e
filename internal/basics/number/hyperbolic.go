package number

import "math"

const (
	// Below smallHyperbolic, e^x - e^-x would cancel too many bits.
	smallHyperbolic = 0.25
	// Above largeHyperbolic, e^-x is lost beside e^x.
	largeHyperbolic = 22
)

// sinhTerms are the inverses of 13!, 11!, ... 3!.
var sinhTerms = [...]float64{1.0 / 6227020800, 1.0 / 39916800, 1.0 / 362880, 1.0 / 5040, 1.0 / 120, 1.0 / 6}

// Sinh is math.sinh.
func Sinh(x float64) float64 {
	switch size := math.Abs(x); {
	case size < smallHyperbolic:
		return sinhSeries(x).hi
	case size < largeHyperbolic:
		rising, falling := halfExps(x)
		return rising.add(falling.negated()).hi
	default:
		return math.Copysign(scaledExp(size, -1), x)
	}
}

// Cosh is math.cosh.
func Cosh(x float64) float64 {
	if size := math.Abs(x); !(size < largeHyperbolic) {
		return scaledExp(size, -1)
	}
	rising, falling := halfExps(x)
	return rising.add(falling).hi
}

// Tanh is math.tanh.
func Tanh(x float64) float64 {
	size := math.Abs(x)
	if !(size > 0x1p-30) {
		return x
	}
	rising, falling := halfExps(Min(size, largeHyperbolic))
	sinh := rising.add(falling.negated())
	if size < smallHyperbolic {
		sinh = sinhSeries(size)
	}
	return math.Copysign(sinh.div(rising.add(falling)).rounded(), x)
}

func sinhSeries(x float64) wide {
	z := float64(x * x)
	return orderedSum(x, float64(x*z*polynomial(z, &sinhTerms)))
}

// halfExps returns e^x/2 and e^-x/2.
func halfExps(x float64) (rising, falling wide) {
	half := func(x float64) wide {
		power, twos := expByTable(x, 0)
		scale := twoTo(twos - 1)
		return wide{float64(power.hi * scale), float64(power.lo * scale)}
	}
	return half(x), half(-x)
}
