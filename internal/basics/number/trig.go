package number

import "math"

// Sin, Cos and Atan2 are as accurate as package math's, but take the same steps
// for every ordinary argument, so vector code can repeat them bit for bit.

// The numbers that vector versions must share.
const (
	// MaxAngle is where subtracting quarter turns stops being exact.
	MaxAngle = 1 << 28
	// Rounder, added to a small number, leaves the nearest integer in the low bits.
	Rounder = 3 << 51
	// MinSide keeps the longer side of a triangle clear of the subnormal numbers.
	MinSide = 1e-300
	// MaxSide keeps the sum of two sides of a triangle finite.
	MaxSide = 1e300
	// Steep is the slope above which Atan2 measures from the diagonal.
	Steep = 0.66
	// HalfPiRest is what rounding π/2 to a float64 loses.
	HalfPiRest = 6.123233995736765886130e-17
)

// Polynomials run from the highest power down. They are those of the Cephes library.
var (
	// QuarterTurn is π/2 as a sum of parts that have few bits each.
	QuarterTurn = [...]float64{2 * 7.85398125648498535156e-1, 2 * 3.77489470793079817668e-8, 2 * 2.69515142907905952645e-15}
	SineTerms   = [...]float64{1.58962301576546568060e-10, -2.50507477628578072866e-8, 2.75573136213857245213e-6,
		-1.98412698295895385996e-4, 8.33333333332211858878e-3, -1.66666666666666307295e-1}
	CosineTerms = [...]float64{-1.13585365213876817300e-11, 2.08757008419747316778e-9, -2.75573141792967388112e-7,
		2.48015872888517045348e-5, -1.38888888888730564116e-3, 4.16666666666665929218e-2}
	ArcAbove = [...]float64{0, -8.750608600031904122785e-1, -1.615753718733365076637e1,
		-7.500855792314704667340e1, -1.228866684490136173410e2, -6.485021904942025371773e1}
	ArcBelow = [...]float64{1, 2.485846490142306297962e1, 1.650270098316988542046e2,
		4.328810604912902668951e2, 4.853903996359136964868e2, 1.945506571482613964425e2}
)

// Sin is math.sin.
func Sin(x float64) float64 {
	if angle := math.Abs(x); angle < MaxAngle {
		return sine(angle, 0, math.Float64bits(x)&signBit)
	}
	return sineOfVast(math.Abs(x), 0, math.Float64bits(x)&signBit)
}

// Cos is math.cos.
func Cos(x float64) float64 {
	if angle := math.Abs(x); angle < MaxAngle {
		return sine(angle, 1, 0)
	}
	return sineOfVast(math.Abs(x), 1, 0)
}

// Sincos is Sin and Cos of one angle.
func Sincos(x float64) (sin, cos float64) { return Sin(x), Cos(x) }

// sine returns the sine of an angle plus some quarter turns, negated if sign is set.
func sine(angle float64, quarters, sign uint64) float64 {
	rounded := float64(angle*(2/math.Pi)) + Rounder
	turns := rounded - Rounder
	quarters += math.Float64bits(rounded)
	r := angle - float64(turns*QuarterTurn[0]) - float64(turns*QuarterTurn[1]) - float64(turns*QuarterTurn[2])
	z := float64(r * r)
	if quarters&1 == 0 {
		r += float64(r * z * polynomial(z, &SineTerms))
	} else {
		r = 1 - float64(0.5*z) + float64(z*z*polynomial(z, &CosineTerms))
	}
	return math.Float64frombits(math.Float64bits(r) ^ sign ^ quarters<<62&signBit)
}

// sineOfVast is sine for an angle from MaxAngle up, or NaN.
func sineOfVast(angle float64, quarters, sign uint64) float64 {
	if !positiveFinite(angle) {
		return math.NaN()
	}
	more, rest := reduceExactly(angle)
	quarters += more
	result, cos := wideSincos(rest)
	if quarters&1 == 1 {
		result = cos
	}
	return math.Float64frombits(math.Float64bits(result.hi) ^ sign ^ quarters<<62&signBit)
}

// Tan is math.tan.
func Tan(x float64) float64 {
	angle := math.Abs(x)
	if angle < 0x1p-30 {
		return x
	}
	if !positiveFinite(angle) {
		return math.NaN()
	}
	quarters, rest := reduce(angle)
	sin, cos := wideSincos(rest)
	if quarters&1 == 1 {
		sin, cos = cos, sin.negated()
	}
	return math.Float64frombits(math.Float64bits(sin.div(cos).rounded()) ^ math.Float64bits(x)&signBit)
}

// wideSincos gives the sine and cosine of at most π/4, with a few bits to spare.
func wideSincos(r wide) (sin, cos wide) {
	square := product(r.hi, r.hi)
	z := square.hi
	cos = orderedSum(1, float64(-0.5*z))
	sin = orderedSum(r.hi, float64(r.hi*z*polynomial(z, &SineTerms))+float64(r.lo*cos.hi))
	lost := cos.lo - float64(0.5*square.lo) - float64(r.lo*sin.hi)
	return sin, orderedSum(cos.hi, float64(z*z*polynomial(z, &CosineTerms))+lost)
}

// Asin is math.asin.
func Asin(x float64) float64 { return Atan2(x, otherSide(x)) }

// Acos is math.acos.
func Acos(x float64) float64 { return Atan2(otherSide(x), x) }

// otherSide is the root of 1-x², in a form that keeps its bits when x is near 1.
func otherSide(x float64) float64 {
	if math.Abs(x) < 0.5 {
		return math.Sqrt(1 - float64(x*x))
	}
	return math.Sqrt((1 - x) * (1 + x))
}

// Atan is math.atan.
func Atan(x float64) float64 { return Atan2(x, 1) }

// Atan2 is math.atan2.
func Atan2(y, x float64) float64 {
	rise, run := math.Abs(y), math.Abs(x)
	if !(rise < MaxSide && run < MaxSide && (rise >= MinSide || run >= MinSide)) {
		return atan2OfExtremes(y, x)
	}
	short, long := rise, run
	if rise > run {
		short, long = run, rise
	}
	steep := short > Steep*long
	if steep {
		short, long = short-long, short+long
	}
	angle := short / long
	z := float64(angle * angle)
	angle += float64(angle * (z * polynomial(z, &ArcAbove) / polynomial(z, &ArcBelow)))
	if steep {
		angle = math.Pi/4 + (angle + HalfPiRest/2)
	}
	if rise > run {
		angle = math.Pi/2 - (angle - HalfPiRest)
	}
	if x < 0 {
		angle = math.Pi - (angle - 2*HalfPiRest)
	}
	return math.Copysign(angle, y)
}

// atan2OfExtremes is Atan2 where both sides are tiny, or one is vast or NaN.
func atan2OfExtremes(y, x float64) float64 {
	switch {
	case x != x || y != y:
		return math.NaN()
	case x == 0 && y == 0:
		return Atan2(y, math.Copysign(1, x))
	case math.Abs(x) < MinSide && math.Abs(y) < MinSide:
		return Atan2(y*0x1p128, x*0x1p128)
	}
	shrink := func(side float64) float64 {
		if math.IsInf(side, 0) {
			return math.Copysign(1, side)
		}
		if math.IsInf(x, 0) || math.IsInf(y, 0) {
			return math.Copysign(0, side)
		}
		return float64(side * 0x1p-64)
	}
	return Atan2(shrink(y), shrink(x))
}

// polynomial takes the terms in pairs, which a processor can work on side by side.
func polynomial(z float64, terms *[6]float64) float64 {
	square := z * z
	high, middle, low := float64(terms[0]*z)+terms[1], float64(terms[2]*z)+terms[3], float64(terms[4]*z)+terms[5]
	return float64((float64(high*square)+middle)*square) + low
}
