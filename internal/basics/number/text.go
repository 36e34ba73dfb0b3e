package number

import (
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// Format writes x as tostring does.
func Format(x float64) string {
	var buf [24]byte
	return string(Append(buf[:0], x))
}

// Append appends x as C's %.14g writes it.
func Append(buf []byte, x float64) []byte {
	switch n := int64(x); {
	case math.Abs(x) < 1e14 && float64(n) == x && (n != 0 || !math.Signbit(x)):
		return strconv.AppendInt(buf, n, 10)
	case x != x:
		return append(buf, "nan"...)
	case math.IsInf(x, 1):
		return append(buf, "inf"...)
	case math.IsInf(x, -1):
		return append(buf, "-inf"...)
	}
	return strconv.AppendFloat(buf, BreakTie(x, 'g', 14), 'g', 14, 64)
}

// BreakTie returns x, moved outward if strconv would round it from exactly half
// way. LuaJIT rounds such numbers away from zero, and Go to an even digit.
func BreakTie(x float64, verb byte, precision int) float64 {
	const maxDigits = 15 // beyond which the move itself would show
	if math.Float64bits(x)&7 != 0 || x == 0 {
		return x
	}
	if verb == 'g' {
		verb, precision = 'e', max(precision-1, 0)
	}
	text := strconv.FormatFloat(x, verb, precision+1, 64)
	digits, _, _ := strings.Cut(text, "e")
	if !strings.HasSuffix(digits, "5") || len(strings.TrimLeft(strings.Replace(digits, ".", "", 1), "-0")) > maxDigits {
		return x
	}
	if written, _ := new(big.Rat).SetString(text); written.Cmp(new(big.Rat).SetFloat64(x)) != 0 {
		return x
	}
	return math.Nextafter(x, x*2)
}

// Parse reads a numeral as tonumber does: decimal, 0x hexadecimal or 0b
// binary, with an optional sign and white space around it.
func Parse(text string) (float64, bool) {
	text = strings.Trim(text, " \t\n\v\f\r")
	sign := 1.0
	if text != "" && (text[0] == '-' || text[0] == '+') {
		if text[0] == '-' {
			sign = -1
		}
		text = text[1:]
	}
	if text == "" || text[0] == '-' || text[0] == '+' || strings.Contains(text, "_") {
		return 0, false
	}
	if len(text) > 2 && text[0] == '0' {
		switch text[1] {
		case 'b', 'B':
			n, err := strconv.ParseUint(text[2:], 2, 64)
			return sign * float64(n), err == nil
		case 'x', 'X':
			if !strings.ContainsAny(text, "pP") {
				text += "p0"
			}
		}
	}
	x, err := strconv.ParseFloat(text, 64)
	return sign * x, err == nil || errors.Is(err, strconv.ErrRange)
}
