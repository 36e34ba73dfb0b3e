package stdlib

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/internal/basics/number"
)

const directiveCost = 15

// A directive is one conversion of string.format.
type directive struct {
	flags     string
	width     int
	precision int // -1 if not given
	verb      byte
}

func (d directive) has(flag string) bool { return strings.Contains(d.flags, flag) }

func (lib *library) format(L *lua.LState) int {
	format, out := lib.text(L, 1), builder{m: lib.m}
	for arg := 1; ; {
		before, after, found := strings.Cut(format, "%")
		if out.add(before); !found {
			return pushString(L, out.String())
		}
		if format, found = strings.CutPrefix(after, "%"); found {
			out.add("%")
			continue
		}
		var d directive
		d, format = lib.directive(after)
		if arg++; arg > L.GetTop() {
			lib.bad(arg, "value expected")
		}
		lib.m.Charge(directiveCost + len(d.flags))
		out.add(lib.convert(L, arg, d))
	}
}

// directive reads what follows a percent sign.
func (lib *library) directive(text string) (d directive, rest string) {
	rest = strings.TrimLeft(text, "-+ #0")
	d.flags, d.precision = text[:len(text)-len(rest)], -1
	d.width, rest = twoDigits(rest)
	if after, ok := strings.CutPrefix(rest, "."); ok {
		d.precision, rest = twoDigits(after)
	}
	if rest == "" || !strings.Contains("cdiouxXeEfFgGaAqsp", rest[:1]) {
		lib.m.Raise("invalid option '%%%s' to 'format'", text[:min(len(text)-len(rest)+1, len(text))])
	}
	d.verb = rest[0]
	return d, rest[1:]
}

func twoDigits(text string) (n int, rest string) {
	i := 0
	for ; i < min(2, len(text)) && text[i]-'0' <= 9; i++ {
		n = 10*n + int(text[i]-'0')
	}
	return n, text[i:]
}

func (lib *library) convert(L *lua.LState, arg int, d directive) string {
	switch d.verb {
	case 's':
		text := lib.m.ToString(L.Get(arg))
		if d.precision >= 0 {
			text = text[:min(d.precision, len(text))]
		}
		return d.pad("", text, false)
	case 'q':
		text := lib.m.ToString(L.Get(arg))
		lib.m.Charge(len(text) / 2)
		return quote(text)
	case 'p':
		return d.pad("", lib.m.Address(L.Get(arg)), false)
	case 'c':
		return d.pad("", string([]byte{byte(lib.integer(L, arg))}), false)
	case 'd', 'i', 'o', 'u', 'x', 'X':
		return d.integer(lib.number(L, arg))
	}
	return d.float(lib.number(L, arg))
}

// pad fills the width. Zeros, where they are allowed, go after the prefix.
func (d directive) pad(prefix, text string, zeros bool) string {
	missing := max(d.width-len(prefix)-len(text), 0)
	switch {
	case d.has("-"):
		return prefix + text + strings.Repeat(" ", missing)
	case zeros && d.has("0"):
		return prefix + strings.Repeat("0", missing) + text
	}
	return strings.Repeat(" ", missing) + prefix + text
}

func (d directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has("+"):
		return "+"
	case d.has(" "):
		return " "
	}
	return ""
}

func (d directive) integer(x float64) string {
	signed := d.verb == 'd' || d.verb == 'i'
	n := uint64(1) << 63 // what does not fit, on every architecture
	if math.Abs(x) < 1<<63 {
		n = uint64(int64(x))
	} else if x > 0 && x < 1<<64 && !signed {
		n = uint64(x)
	}
	prefix, base := "", 10
	switch d.verb {
	case 'd', 'i':
		if prefix = d.sign(int64(n) < 0); int64(n) < 0 {
			n = -n
		}
	case 'o':
		base = 8
	case 'x', 'X':
		base = 16
	}
	if d.has("#") && n != 0 && base != 10 {
		prefix = "0x"[:base/8]
	}
	digits := strconv.FormatUint(n, base)
	if n == 0 && d.precision == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(d.precision-len(digits), 0)) + digits
	return d.cased(d.pad(prefix, digits, d.precision < 0))
}

func (d directive) cased(text string) string {
	if d.verb < 'a' {
		return strings.ToUpper(text)
	}
	return text
}

func (d directive) float(x float64) string {
	sign, x := d.sign(math.Signbit(x) && x == x), math.Abs(x)
	if x != x || math.IsInf(x, 0) {
		return d.cased(d.pad(sign, number.Format(x), false))
	}
	verb, precision := d.verb|0x20, d.precision
	if verb == 'a' {
		mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'x', precision, 64)[2:], "p")
		power, _ := strconv.Atoi(exponent)
		return d.cased(d.pad(sign+"0x", fmt.Sprintf("%sp%+d", mantissa, power), true))
	}
	if precision < 0 {
		precision = 6
	}
	x = number.BreakTie(x, verb, precision)
	digits := strconv.FormatFloat(x, verb, precision, 64)
	if d.has("#") {
		digits = fmt.Sprintf("%#.*"+string(verb), precision, x)
	}
	return d.cased(d.pad(sign, digits, true))
}

// quote is %q.
func quote(text string) string {
	out := append(make([]byte, 0, len(text)+2), '"')
	for i := range len(text) {
		switch c := text[i]; {
		case c == '"' || c == '\\' || c == '\n':
			out = append(out, '\\', c)
		case c >= ' ' && c != 0x7f:
			out = append(out, c)
		case i+1 < len(text) && text[i+1]-'0' <= 9:
			out = append(out, '\\', '0'+c/100, '0'+c/10%10, '0'+c%10)
		default:
			out = strconv.AppendInt(append(out, '\\'), int64(c), 10)
		}
	}
	return string(append(out, '"'))
}
