package number

import "math"

// wide is the unevaluated sum hi+lo, which carries about 106 bits.
type wide struct{ hi, lo float64 }

var (
	ln2    = wide{math.Ln2, 2.3190468138462996e-17}
	log2e  = wide{math.Log2E, 2.0355273740931033e-17}
	log10e = wide{math.Log10E, 1.098319650216765e-17}
	halfPi = wide{math.Pi / 2, HalfPiRest}
	third  = wide{1.0 / 3, 1.850371707708594e-17}
	fifth  = wide{0.2, -1.1102230246251566e-17}
)

// sum is a+b exactly.
func sum(a, b float64) wide {
	hi := a + b
	part := hi - a
	return wide{hi, (a - (hi - part)) + (b - part)}
}

// orderedSum is a+b exactly, where a is zero or no smaller than b.
func orderedSum(a, b float64) wide {
	hi := a + b
	return wide{hi, a - hi + b}
}

// split cuts x into halves that are short enough for their products to be exact.
func split(x float64) (head, tail float64) {
	head = math.Float64frombits((math.Float64bits(x) + 1<<26) &^ (1<<27 - 1))
	return head, x - head
}

// product is a*b exactly, by Dekker's method. math.FMA would do, but wasm has to emulate it.
func product(a, b float64) wide {
	hi := float64(a * b)
	aHead, aTail := split(a)
	bHead, bTail := split(b)
	return wide{hi, float64(aHead*bHead) - hi + float64(aHead*bTail) + float64(aTail*bHead) + float64(aTail*bTail)}
}

func (a wide) negated() wide { return wide{-a.hi, -a.lo} }

func (a wide) add(b wide) wide {
	s := sum(a.hi, b.hi)
	return sum(s.hi, s.lo+a.lo+b.lo)
}

func (a wide) mul(b wide) wide {
	p := product(a.hi, b.hi)
	return orderedSum(p.hi, p.lo+float64(a.hi*b.lo)+float64(a.lo*b.hi))
}

// div leaves hi as the plain quotient, so hi+lo is the better float64.
func (a wide) div(b wide) wide {
	q := a.hi / b.hi
	back := product(q, b.hi)
	return wide{q, (a.hi - back.hi - back.lo + a.lo - float64(q*b.lo)) / b.hi}
}

func (a wide) rounded() float64 { return a.hi + a.lo }
