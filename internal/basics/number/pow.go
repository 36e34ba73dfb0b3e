package number

import "math"

// Pow is x ^ y. It rounds once, so that 27^(1/3) is 3 and 10^-5 is 1e-5, as they are in C.
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return float64(x * x)
	case !positiveFinite(x) || !(math.Abs(y) < 0x1p64):
		return powOfExtremes(x, y)
	case y == 0.5:
		return math.Sqrt(x)
	}
	log := logByTable(x)
	if math.Abs(y*log.hi) > 8 { // y*log.lo would be more than expByTable can take as extra
		log = orderedSum(log.hi, log.lo)
	}
	logHead, logTail := split(log.hi)
	yHead, yTail := split(y)
	exponent := float64(yHead * logHead)
	if size := math.Abs(exponent); size < maxNormalExponent {
		power, twos := expByTable(exponent, float64(yTail*logHead)+float64(y*(logTail+log.lo)))
		// About one result in a hundred is so near half way that the tables' error could change how it rounds.
		doubt := float64(power.hi * (0x1p-60 + float64(size*0x1p-65)))
		if result := power.hi + (power.lo + doubt); result == power.hi+(power.lo-doubt) {
			return float64(result * twoTo(twos))
		}
	}
	return powBySeries(x, y)
}

// powBySeries is Pow for a positive, finite x, more slowly and more precisely.
func powBySeries(x, y float64) float64 {
	// A small whole power may be exactly half way, which only multiplying can tell.
	if y >= 0 && y <= 16 && y == math.Trunc(y) && x > 1e-16 && x < 1e16 {
		power := wide{1, 0}
		for range int(y) {
			power = power.mul(wide{x, 0})
		}
		return power.hi
	}
	exponent := logSeries(x).mul(wide{y, 0})
	if math.Abs(exponent.hi) >= maxExponent {
		return Exp(exponent.hi)
	}
	power, twos := expSeries(exponent)
	return math.Ldexp(power.hi, twos)
}

// powOfExtremes is C's pow where x is not positive and finite, or y is vast or NaN.
func powOfExtremes(x, y float64) float64 {
	switch {
	case y == 0 || x == 1:
		return 1
	case x != x || y != y:
		return math.NaN()
	case !math.Signbit(x) && (x > 1) == (y > 0):
		return math.Inf(1)
	case !math.Signbit(x):
		return 0
	case y != math.Trunc(y) && positiveFinite(-x):
		return math.NaN()
	case y == math.Trunc(y) && math.Abs(y) < 1<<53 && int64(y)&1 == 1:
		return -Pow(-x, y)
	}
	return Pow(-x, y)
}
