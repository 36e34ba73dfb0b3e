package stdlib

import (
	"slices"
	"strings"

	"github.com/umg/umg/lua/internal/vm"
)

func stringFunctions() functions {
	return functions{
		"len":  func(c vm.Call) int { return c.ReturnOne(vm.Int(len(textArg(c, 1)))) },
		"byte": bytesOf, "char": char, "sub": sub, "rep": rep, "format": format,
		"find": find, "match": match, "gmatch": gmatch, "gsub": gsub,
		"lower": transform(swapCase('A')), "upper": transform(swapCase('a')),
		"reverse": transform(slices.Reverse[[]byte]),
	}
}

// part returns s[from:to] as a value that does not keep a far larger s alive.
func part(m *vm.Machine, s string, from, to int) vm.Value {
	if to-from >= len(s)/2 || len(s) <= 128 || to-from <= 1 {
		return vm.String(s[from:to])
	}
	m.ChargeBytes(to - from)
	return vm.String(strings.Clone(s[from:to]))
}

// position resolves an index that may count from the end of s.
func position(s string, i int) int {
	if i < 0 {
		return i + len(s) + 1
	}
	return i
}

// span turns Lua's inclusive positions into slice bounds.
func span(s string, first, last int) (from, to int) {
	from = min(max(position(s, first), 1)-1, len(s))
	return from, max(min(position(s, last), len(s)), from)
}

func sub(c vm.Call) int {
	s := textArg(c, 1)
	from, to := span(s, integerArg(c, 2), integerOr(c, 3, -1))
	return c.ReturnOne(part(c.Machine, s, from, to))
}

func bytesOf(c vm.Call) int {
	s, first := textArg(c, 1), integerOr(c, 2, 1)
	from, to := span(s, first, integerOr(c, 3, first))
	if to-from > maxResults {
		c.Raise("string slice too long: the limit is %d", maxResults)
	}
	c.Charge(to - from)
	for i := from; i < to; i++ {
		c.Push(vm.Int(int(s[i])))
	}
	return to - from
}

func char(c vm.Call) int {
	c.Charge(len(c.Args))
	text := c.NewBuilder()
	for i := range c.Args {
		code := integerArg(c, i+1)
		if code < 0 || code > 255 {
			c.BadArgument(i+1, "invalid value")
		}
		text.Bytes = append(text.Bytes, byte(code))
	}
	return c.ReturnOne(text.Value())
}

func rep(c vm.Call) int {
	s := textArg(c, 1)
	count := min(integerArg(c, 2), 2*vm.MaxString)
	separator := textOr(c, 3, "")
	if count <= 0 {
		return returnString(c, "")
	}
	size := (len(s)+len(separator))*count - len(separator)
	c.ReserveString(size)
	return returnString(c, strings.Repeat(s+separator, count)[:size])
}

func transform(change func([]byte)) vm.Native {
	return func(c vm.Call) int {
		s := textArg(c, 1)
		c.Charge(4 + len(s)/4)
		text := c.NewBuilder()
		text.Add(s)
		change(text.Bytes)
		return c.ReturnOne(text.Value())
	}
}

// swapCase changes the 26 ASCII letters from first on.
func swapCase(first byte) func([]byte) {
	return func(text []byte) {
		for i, c := range text {
			if c-first < 26 {
				text[i] = c ^ 0x20
			}
		}
	}
}
