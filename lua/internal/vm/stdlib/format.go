package stdlib

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/lua/internal/vm"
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

// isBare says whether nothing need be added to the digits or the text.
func (d directive) isBare() bool { return d.flags == "" && d.width == 0 }

func format(c vm.Call) int {
	rest, out := textArg(c, 1), c.NewBuilder()
	for arg := 1; ; {
		percent := strings.IndexByte(rest, '%')
		if percent < 0 {
			out.Add(rest)
			return c.ReturnOne(out.Value())
		}
		out.Add(rest[:percent])
		rest = rest[percent+1:]
		if strings.HasPrefix(rest, "%") {
			out.Add("%")
			rest = rest[1:]
			continue
		}
		var d directive
		d, rest = readDirective(c, rest)
		arg++
		valueArg(c, arg)
		c.Charge(directiveCost + len(d.flags))
		if !d.addBare(&out, c.Arg(arg)) {
			out.Add(convert(c, arg, d))
		}
	}
}

// readDirective reads what follows a percent sign.
func readDirective(c vm.Call, text string) (d directive, rest string) {
	flags := 0
	for flags < len(text) && text[flags] <= '0' && strings.IndexByte("-+ #0", text[flags]) >= 0 {
		flags++
	}
	d.flags, d.precision = text[:flags], -1
	d.width, rest = twoDigits(text[flags:])
	if after, ok := strings.CutPrefix(rest, "."); ok {
		d.precision, rest = twoDigits(after)
	}
	if rest == "" || strings.IndexByte("sdfcieEouxXFgGaAqp", rest[0]) < 0 {
		c.Raise("invalid option '%%%s' to 'format'", text[:min(len(text)-len(rest)+1, len(text))])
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

// addBare does %s, %d and %.2f, the commonest conversions, with no string in between.
func (d directive) addBare(out *vm.Builder, v vm.Value) bool {
	switch x := v.Float(); {
	case !d.isBare():
		return false
	case d.verb == 's' && d.precision < 0 && v.IsText():
		out.AddText(v)
	case d.verb == 'd' && d.precision < 0 && math.Abs(x) < 1<<63:
		out.Bytes = strconv.AppendInt(out.Bytes, int64(x), 10)
	case d.verb == 'f' && d.precision >= 0 && math.Abs(x) < 1<<63:
		exact := math.Copysign(number.BreakTie(math.Abs(x), 'f', d.precision), x)
		out.Bytes = strconv.AppendFloat(out.Bytes, exact, 'f', d.precision, 64)
	default:
		return false
	}
	return true
}

func convert(c vm.Call, arg int, d directive) string {
	switch d.verb {
	case 's':
		text := c.ToString(c.Arg(arg))
		if d.precision >= 0 {
			text = text[:min(d.precision, len(text))]
		}
		return d.pad("", text, false)
	case 'q':
		text := c.ToString(c.Arg(arg))
		c.Charge(len(text) / 2)
		return quote(text)
	case 'p':
		return d.pad("", c.Address(c.Arg(arg)), false)
	case 'c':
		return d.pad("", string([]byte{byte(integerArg(c, arg))}), false)
	case 'd', 'i', 'o', 'u', 'x', 'X':
		return d.integer(numberArg(c, arg))
	}
	return d.float(numberArg(c, arg))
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
		prefix = d.sign(int64(n) < 0)
		if int64(n) < 0 {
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
