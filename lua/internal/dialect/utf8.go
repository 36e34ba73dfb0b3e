package dialect

import (
	"unicode/utf8"

	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/vm"
)

const (
	invalidCode   = "invalid UTF-8 code"
	maxCodePoints = 8000 // as for string.byte
)

var utf8Library = bind.Library{
	Title: "UTF-8",
	Doc: "Lua 5.3's library, as in LÖVE. Positions count bytes from 1, or from the end if negative. " +
		"A mod that has a global or a file named `utf8` keeps its own.",
	Offered: "utf8",
	Values: []bind.Value{{Name: "utf8.charpattern", Type: "string", Doc: "A pattern that matches one character.",
		Make: func(*bind.Mod) vm.Value { return vm.String("[%z\x01-\x7f\xc2-\xf4][\x80-\xbf]*") }}},
	Funcs: []bind.Func{
		{Name: "utf8.char", Params: "...: number", Returns: "string", Doc: "Returns the characters with these code points.", Go: utf8Char},
		{Name: "utf8.codepoint", Params: "s: string|number, i: number?, j: number?", Returns: "integer ...", Go: utf8CodePoint,
			Doc: "Returns the code point of each character that starts from `i`, or 1, to `j`, or `i`."},
		{Name: "utf8.codes", Params: "s: string|number", Returns: "function, string, integer",
			Doc: "`for position, code in utf8.codes(s)` visits each character.",
			Go:  func(c bind.Call) int { return c.Return(nextCode.Value(), vm.String(c.ToString(c.Arg(1))), vm.Int(0)) }},
		{Name: "utf8.len", Params: "s: string|number, i: number?, j: number?", Returns: "integer?, integer?", Go: utf8Length,
			Doc: "Counts the characters that start from `i`, or 1, to `j`, or the end. Bytes that are not UTF-8 give nil and their position."},
		{Name: "utf8.offset", Params: "s: string|number, n: number, i: number?", Returns: "integer?", Go: utf8Offset,
			Doc: "Returns where the `n`th character from position `i` starts. A negative `n` counts back, by default from the end, " +
				"and 0 finds the start of the character that holds byte `i`."},
	},
}

// The first of the code points that UTF-16 uses in pairs. Lua takes them, and Go does not.
const firstSurrogate, surrogates = 0xd800, 0x800

// decodeAt returns a size of 0 for bytes that are not UTF-8.
func decodeAt(s string, at int) (code, size int) {
	r, size := utf8.DecodeRuneInString(s[at:])
	if r != utf8.RuneError || size > 1 {
		return int(r), size
	}
	if at+2 < len(s) && s[at] == 0xed && continues(s, at+1) && continues(s, at+2) {
		return 0xd000 | int(s[at+1]&0x3f)<<6 | int(s[at+2]&0x3f), 3
	}
	return 0, 0
}

func continues(s string, at int) bool { return at < len(s) && !utf8.RuneStart(s[at]) }

// wholeNumber truncates to a range that holds every position in a string.
func wholeNumber(v vm.Value, otherwise int) int {
	const most = 1 << 40
	if x := bind.NumberOr(v, float64(otherwise)); x > -most {
		return int(min(x, most))
	}
	return -most
}

// positionArg counts from 1, and is 0 before the start.
func positionArg(c bind.Call, i int, s string, otherwise int) int {
	position := wholeNumber(c.Arg(i), otherwise)
	if position < 0 {
		return max(len(s)+position+1, 0)
	}
	return position
}

func utf8Char(c bind.Call) int {
	c.Charge(len(c.Args))
	text := c.NewBuilder()
	for i, arg := range c.Args {
		switch code := wholeNumber(arg, -1); {
		case code < 0 || code > utf8.MaxRune:
			c.BadArgument(i+1, "value out of range")
		case code >= firstSurrogate && code < firstSurrogate+surrogates:
			text.Bytes = append(text.Bytes, 0xed, byte(0x80|code>>6&0x3f), byte(0x80|code&0x3f))
		default:
			text.Bytes = utf8.AppendRune(text.Bytes, rune(code))
		}
	}
	return c.ReturnOne(text.Value())
}

func utf8CodePoint(c bind.Call) int {
	s := c.ToString(c.Arg(1))
	first := positionArg(c, 2, s, 1)
	last := positionArg(c, 3, s, first)
	if first < 1 {
		c.BadArgument(2, "out of range")
	}
	if last > len(s) {
		c.BadArgument(3, "out of range")
	}
	count := 0
	for at := first - 1; at < last; count++ {
		code, size := decodeAt(s, at)
		if size == 0 {
			c.Fail("%s at byte %d", invalidCode, at+1)
		}
		if count == maxCodePoints {
			c.Fail("string slice too long: the limit is %d; loop with utf8.codes", maxCodePoints)
		}
		c.Push(vm.Int(code))
		at += size
	}
	c.Charge(count)
	return count
}

var nextCode = vm.NewNative("the iterator of utf8.codes", func(c vm.Call) int {
	s, at := c.Arg(1).Text(), max(wholeNumber(c.Arg(2), 0), 0)
	if at > 0 && at <= len(s) {
		_, size := decodeAt(s, at-1)
		at += max(size-1, 0)
	}
	if at >= len(s) {
		return 0
	}
	code, size := decodeAt(s, at)
	if size == 0 || continues(s, at+size) {
		c.Raise("utf8.codes: %s at byte %d", invalidCode, at+size+1)
	}
	c.Charge(bind.CallCost)
	return c.Return(vm.Int(at+1), vm.Int(code))
})

func utf8Length(c bind.Call) int {
	s := c.ToString(c.Arg(1))
	first, last := positionArg(c, 2, s, 1), positionArg(c, 3, s, -1)
	if first < 1 || first > len(s)+1 {
		c.BadArgument(2, "initial position out of string")
	}
	if last > len(s) {
		c.BadArgument(3, "final position out of string")
	}
	c.Charge(max(last-first, 0))
	count := 0
	for at := first - 1; at < last; count++ {
		_, size := decodeAt(s, at)
		if size == 0 {
			return c.Return(vm.Nil, vm.Int(at+1))
		}
		at += size
	}
	return c.ReturnOne(vm.Int(count))
}

func utf8Offset(c bind.Call) int {
	s, n := c.ToString(c.Arg(1)), wholeNumber(c.Arg(2), 0)
	from := 1
	if n < 0 {
		from = len(s) + 1
	}
	start := positionArg(c, 3, s, from) - 1
	if start < 0 || start > len(s) {
		c.BadArgument(3, "position out of range")
	}
	if n != 0 && continues(s, start) {
		c.Fail("initial position is a continuation byte")
	}
	at, found := skipCharacters(s, start, n)
	c.Charge(max(at-start, start-at))
	if !found {
		return c.ReturnOne(vm.Nil)
	}
	return c.ReturnOne(vm.Int(at + 1))
}

// skipCharacters finds the nth character from a byte, where the first is the one at that byte.
func skipCharacters(s string, at, n int) (_ int, found bool) {
	rewind := func() {
		for at > 0 && continues(s, at) {
			at--
		}
	}
	rewind()
	for ; n < 0 && at > 0; n++ {
		at--
		rewind()
	}
	for ; n > 1 && at < len(s); n-- {
		at++
		for continues(s, at) {
			at++
		}
	}
	return at, n == 0 || n == 1
}
