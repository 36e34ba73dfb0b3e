package number

import "math"

// Pow is x ^ y. It works in double-double precision and rounds once, so that
// 27^(1/3) is 3 and 10^-5 is 1e-5, as they are in C.
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return x * x
	case x == 0 || math.IsInf(x, 0) || x != x || y == 0.5 || !(math.Abs(y) < 1<<53):
		return math.Pow(x, y)
	case x < 0 && y != math.Trunc(y):
		return math.NaN()
	case x < 0 && int64(y)&1 == 1:
		return -Pow(-x, y)
	}
	x = math.Abs(x)
	if n := int(y); float64(n) == y && n >= 0 && n <= 16 && x > 1e-16 && x < 1e16 {
		power := wide{1, 0}
		for range n {
			power = power.mul(wide{x, 0})
		}
		return power.hi
	}
	return exp(log(x).mul(wide{y, 0}))
}

// Log10 is math.log10. It is exact for powers of ten.
func Log10(x float64) float64 {
	if !(x > 0) || math.IsInf(x, 1) {
		return math.Log(x)
	}
	return log(x).mul(log10e).hi
}

// wide is the unevaluated sum hi+lo, which carries about 106 bits.
type wide struct{ hi, lo float64 }

var (
	ln2    = wide{0.6931471805599453, 2.3190468138462996e-17}
	log10e = wide{0.4342944819032518, 1.098319650216765e-17}
	third  = wide{0.3333333333333333, 1.850371707708594e-17}
	fifth  = wide{0.2, -1.1102230246251566e-17}
)

func sum(a, b float64) wide {
	hi := a + b
	part := hi - a
	return wide{hi, (a - (hi - part)) + (b - part)}
}

func (a wide) add(b wide) wide {
	s := sum(a.hi, b.hi)
	return sum(s.hi, s.lo+a.lo+b.lo)
}

func (a wide) mul(b wide) wide {
	hi := float64(a.hi * b.hi)
	return sum(hi, math.FMA(a.hi, b.hi, -hi)+a.hi*b.lo+a.lo*b.hi)
}

// log sums 2(s + s³/3 + s⁵/5 + ...) with s = (m-1)/(m+1), m being x's mantissa.
func log(x float64) wide {
	m, e := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, e = 2*m, e-1
	}
	below := sum(m, 1)
	q := (m - 1) / below.hi
	s := wide{q, (math.FMA(-q, below.hi, m-1) - q*below.lo) / below.hi}
	square := s.mul(s)
	tail := 0.0
	for n := 29.0; n >= 7; n -= 2 {
		tail = (tail + 1/n) * square.hi
	}
	series := fifth.add(wide{tail, 0}).mul(square).add(third).mul(square).add(wide{1, 0}).mul(s)
	return ln2.mul(wide{float64(e), 0}).add(wide{2 * series.hi, 2 * series.lo})
}

// exp splits off a power of two and sums the Taylor series of the rest.
func exp(x wide) float64 {
	if !(math.Abs(x.hi) < 800) {
		return math.Exp(x.hi)
	}
	k := math.Round(x.hi / ln2.hi)
	r := x.add(ln2.mul(wide{-k, 0}))
	tail := 0.0
	for n := 18.0; n >= 5; n-- {
		tail = (tail + 1) * r.hi * (1 / n)
	}
	one := wide{1, 0}
	series := sum(1, tail)
	for _, inverse := range [...]wide{{0.25, 0}, third, {0.5, 0}, one} {
		series = series.mul(r).mul(inverse).add(one)
	}
	return math.Ldexp(series.hi, int(k))
}
