package number

import "math"

const (
	// ln2Head has few enough bits for its product with a count of steps to be exact.
	ln2Head = 0x1.62e42feep-1
	ln2Tail = math.Ln2 - ln2Head
	// expSteps is how many entries expTable has from 1 to 2.
	expSteps = 256
	// maxExponent is past where e^x overflows, and e^-x underflows.
	maxExponent = 800
	// maxNormalExponent keeps e^x and e^-x among the normal numbers.
	maxNormalExponent = 708
)

// expTable holds 2^(i/expSteps) as head*(1+excess).
var expTable = func() (table [expSteps]struct{ head, excess float64 }) {
	for i := range table {
		power, twos := expSeries(ln2.mul(wide{float64(i) / expSteps, 0}))
		table[i].head = math.Ldexp(power.hi, twos)
		table[i].excess = power.lo / power.hi
	}
	return table
}()

// Exp is math.exp.
func Exp(x float64) float64 {
	if math.Abs(x) < maxNormalExponent {
		power, twos := expByTable(x, 0)
		return float64(power.rounded() * twoTo(twos))
	}
	return scaledExp(x, 0)
}

// scaledExp is e^x * 2^shift, for any x.
func scaledExp(x float64, shift int) float64 {
	if x != x {
		return x
	}
	power, twos := expByTable(Clamp(x, -maxExponent, maxExponent), 0)
	return math.Ldexp(power.rounded(), twos+shift)
}

// expByTable gives e^(x+extra) as power * 2^twos, to about 61 bits. Extra must be below 2^-12.
func expByTable(x, extra float64) (power wide, twos int) {
	rounded := float64(x*(expSteps/math.Ln2)) + Rounder
	steps := rounded - Rounder
	r := x - float64(steps*(ln2Head/expSteps)) + (extra - float64(steps*(ln2Tail/expSteps)))
	count := int32(math.Float64bits(rounded))
	entry := &expTable[count&(expSteps-1)]
	square := r * r
	low, high := 1.0/2+float64(r*(1.0/6)), 1.0/24+float64(r*(1.0/120))
	growth := r + (entry.excess + float64(square*(low+float64(square*high))))
	return wide{entry.head, float64(entry.head * growth)}, int(count >> 8)
}

// expSeries gives e^x as power * 2^twos, slowly, to about 67 bits.
func expSeries(x wide) (power wide, twos int) {
	k := math.Round(x.hi / ln2.hi)
	r := x.add(ln2.mul(wide{-k, 0}))
	tail := 0.0
	for n := 18.0; n >= 5; n-- {
		tail = float64((tail + 1) * r.hi * (1 / n))
	}
	one := wide{1, 0}
	power = sum(1, tail)
	for _, inverse := range [...]wide{{0.25, 0}, third, {0.5, 0}, one} {
		power = power.mul(r).mul(inverse).add(one)
	}
	return power, int(k)
}

// twoTo is 2^n, which must be a normal number.
func twoTo(n int) float64 { return math.Float64frombits(uint64(n+exponentBias) << fractionBits) }
