package number

import "math"

// logIndexBits is how many of a mantissa's leading bits choose an entry of logTable.
const logIndexBits = 7

// logEntry serves a range of mantissas. Multiplying one of them by inverse/256
// brings it within 2^-7 of 1, and takes head+tail off its logarithm.
type logEntry struct {
	inverse    uint64
	head, tail float64
}

// logTable's first entry is for exactly 1, and its last for exactly 2 with the
// parts of ln2Head and ln2Tail, so that nothing is lost on either side of x = 1.
var logTable = func() (table [1 << logIndexBits]logEntry) {
	table[0].inverse = 256
	for i := 1; i < len(table); i++ {
		inverse := math.Round(256 * float64(2*len(table)) / float64(2*(len(table)+i)+1))
		log := logSeries(inverse / 256).negated()
		head := float64(math.Floor(log.hi*0x1p32) * 0x1p-32)
		table[i] = logEntry{uint64(inverse), head, log.hi - head + log.lo}
	}
	return table
}()

// Log is math.log.
func Log(x float64) float64 {
	if !positiveFinite(x) {
		return logOfExtreme(x)
	}
	return logByTable(x).rounded()
}

// Log2 is the logarithm to base 2. It is exact for powers of two.
func Log2(x float64) float64 { return scaledLog(x, log2e) }

// Log10 is math.log10. It is exact for powers of ten.
func Log10(x float64) float64 { return scaledLog(x, log10e) }

// LogBase is math.log(x, base), by LuaJIT's steps.
func LogBase(x, base float64) float64 { return float64(Log2(x) * (1 / Log2(base))) }

func scaledLog(x float64, scale wide) float64 {
	if !positiveFinite(x) {
		return logOfExtreme(x)
	}
	return logByTable(x).mul(scale).hi
}

func positiveFinite(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

func logOfExtreme(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x > 0:
		return x
	}
	return math.NaN()
}

// logByTable is the logarithm of a positive, finite x, to about 66 bits. Its lo may be
// up to 2^-15 of its hi, so that a caller can start on hi before the polynomial is done.
func logByTable(x float64) wide {
	mantissa, exponent := unpack(x)
	twos := float64(exponent + fractionBits)
	entry := &logTable[mantissa>>(fractionBits-logIndexBits)%(1<<logIndexBits)]
	scaled := int64(mantissa*entry.inverse - 1<<60)
	r := float64(float64(scaled) * 0x1p-60) // exact

	// log(1+r) = r - r²/2 + r³/3 - ..., of which the first two terms need more than a float64.
	rHead := float64(float64((scaled+1<<26)>>27) * 0x1p-33)
	first := orderedSum(float64(twos*ln2Head)+entry.head, r)
	second := orderedSum(first.hi, float64(-0.5*rHead*rHead))
	square := r * r
	low := 1.0/3 - float64(r*(1.0/4)) + float64(square*(1.0/5-float64(r*(1.0/6))))
	high := 1.0/7 - float64(r*(1.0/8)) + float64(square*(1.0/9-float64(r*(1.0/10))))
	rest := float64(square * r * (low + float64(square*square*high)))
	lost := float64(twos*ln2Tail) + entry.tail + first.lo - float64(0.5*(r-rHead)*(r+rHead)) + second.lo
	return wide{second.hi, lost + rest}
}

// logSeries is the same, slowly, to about 70 bits. It sums 2(s + s³/3 + s⁵/5 + ...)
// with s = (m-1)/(m+1), m being x's mantissa.
func logSeries(x float64) wide {
	m, e := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, e = m+m, e-1
	}
	s := wide{m - 1, 0}.div(sum(m, 1))
	square := s.mul(s)
	tail := 0.0
	for n := 29.0; n >= 7; n -= 2 {
		tail = float64((tail + 1/n) * square.hi)
	}
	series := fifth.add(wide{tail, 0}).mul(square).add(third).mul(square).add(wide{1, 0}).mul(s)
	return ln2.mul(wide{float64(e), 0}).add(series.add(series))
}
