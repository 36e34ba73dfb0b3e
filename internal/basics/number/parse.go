package number

import (
	"errors"
	"strconv"
	"strings"
)

// Parse reads a numeral as tonumber does: decimal, 0x hexadecimal or 0b
// binary, with an optional sign and white space around it.
func Parse(text string) (float64, bool) {
	if x, ok := parsePlain(text); ok {
		return x, true
	}
	text = strings.Trim(text, " \t\n\v\f\r")
	sign := 1.0
	if text != "" && (text[0] == '-' || text[0] == '+') {
		if text[0] == '-' {
			sign = -1
		}
		text = text[1:]
	}
	if text == "" || strings.IndexByte("0123456789.iInN", text[0]) < 0 || strings.Contains(text, "_") {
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

// parsePlain reads the usual numeral: a few digits, perhaps with a minus and a point.
// The digits and the power of ten are both exact, so their quotient is rounded rightly.
func parsePlain(text string) (float64, bool) {
	text, negative := strings.CutPrefix(text, "-")
	if text == "" || text == "." || len(text) > exactDigits {
		return 0, false
	}
	digits, point := int64(0), -1
	for i := range len(text) {
		switch c := text[i]; {
		case c >= '0' && c <= '9':
			digits = digits*10 + int64(c-'0')
		case c == '.' && point < 0:
			point = i
		default:
			return 0, false
		}
	}
	x := float64(digits)
	if point >= 0 {
		x /= float64(powersOfTen[len(text)-1-point])
	}
	if negative {
		x = -x
	}
	return x, true
}
