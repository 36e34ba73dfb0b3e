package number

import (
	"math"
	"math/bits"
	"strconv"
)

const (
	// shownDigits is how many significant digits tostring gives.
	shownDigits = 14
	// exactDigits is how many decimal digits always survive in a float64.
	exactDigits = 15
)

var powersOfTen = [...]int64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18}

// Format writes x as tostring does.
func Format(x float64) string {
	if isShortWhole(x) {
		return strconv.FormatInt(int64(x), 10) // which allocates nothing below 100
	}
	var buf [24]byte
	return string(Append(buf[:0], x))
}

// Append appends x as C's %.14g writes it.
func Append(buf []byte, x float64) []byte {
	switch size := math.Abs(x); {
	case isShortWhole(x):
		return strconv.AppendInt(buf, int64(x), 10)
	case size >= 1e-4 && size < 1e13:
		return appendFixed(buf, x)
	case x != x:
		return append(buf, "nan"...)
	case math.IsInf(x, 1):
		return append(buf, "inf"...)
	case math.IsInf(x, -1):
		return append(buf, "-inf"...)
	}
	return strconv.AppendFloat(buf, BreakTie(x, 'g', shownDigits), 'g', shownDigits, 64)
}

// isShortWhole says whether x is written as an integer is, which -0 is not.
func isShortWhole(x float64) bool {
	return math.Abs(x) < 1e14 && math.Float64bits(float64(int64(x))) == math.Float64bits(x)
}

// appendFixed is Append for a number that needs no exponent. It scales by a power
// of ten in 128 bits, which is exact, and rounds a half away from zero.
func appendFixed(buf []byte, x float64) []byte {
	if x < 0 {
		buf, x = append(buf, '-'), -x
	}
	decimals := shownDigits + 4 - digitCount(int64(x*1e4))
	mantissa, exponent := unpack(x)
	high, low := bits.Mul64(mantissa, uint64(powersOfTen[decimals]))
	shift := uint(-exponent - 1)
	halves := high >> (shift - 64)
	if shift < 64 {
		halves = high<<(64-shift) | low>>shift
	}
	digits := int64(halves+1) >> 1
	whole, fraction := digits/powersOfTen[decimals], digits%powersOfTen[decimals]
	buf = strconv.AppendInt(buf, whole, 10)
	if fraction == 0 {
		return buf
	}
	// A leading 1 keeps the fraction's zeros, and then gives its place to the point.
	point := len(buf)
	buf = strconv.AppendInt(buf, powersOfTen[decimals]+fraction, 10)
	buf[point] = '.'
	for buf[len(buf)-1] == '0' {
		buf = buf[:len(buf)-1]
	}
	return buf
}

func digitCount(n int64) (count int) {
	for n >= powersOfTen[count] {
		count++
	}
	return count
}

// BreakTie returns x, moved outward if strconv would round it from exactly half
// way. LuaJIT rounds such numbers away from zero, and Go to an even digit.
func BreakTie(x float64, verb byte, precision int) float64 {
	digits, tens, ok := shortDecimal(math.Abs(x))
	if !ok || digits%10 != 5 {
		return x
	}
	var halfWay bool
	switch verb {
	case 'f':
		halfWay = -tens == precision+1
	case 'e':
		halfWay = digitCount(digits) == precision+2
	default:
		halfWay = digitCount(digits) == max(precision, 1)+1
	}
	if !halfWay {
		return x
	}
	return math.Nextafter(x, x*2)
}

// shortDecimal writes x as exactly digits * 10^tens, if exactDigits are enough.
// With more, the move that BreakTie makes would itself show.
func shortDecimal(x float64) (digits int64, tens int, ok bool) {
	if !positiveFinite(x) {
		return 0, 0, false
	}
	mantissa, twos := unpack(x)
	zeros := bits.TrailingZeros64(mantissa)
	digits, twos = int64(mantissa>>zeros), twos+zeros
	for ; twos > 0 && digits%5 == 0; twos-- {
		digits, tens = digits/5, tens+1
	}
	limit := powersOfTen[exactDigits]
	for ; twos > 0 && digits < limit; twos-- {
		digits *= 2
	}
	for ; twos < 0 && digits < limit; twos++ {
		digits, tens = digits*5, tens-1
	}
	return digits, tens, digits < limit
}
