package stdlib

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/machine"
	"github.com/umg/umg/lua/internal/tables"
)

func (lib *library) string() functions {
	return functions{
		"len":  func(L *lua.LState) int { return push(L, tables.Int(len(lib.text(L, 1)))) },
		"byte": lib.byte, "char": lib.char, "sub": lib.sub, "rep": lib.rep, "format": lib.format,
		"find": lib.find, "match": lib.match, "gmatch": lib.gmatch, "gsub": lib.gsub,
		"lower": lib.transform(swapCase('A')), "upper": lib.transform(swapCase('a')),
		"reverse": lib.transform(slices.Reverse[[]byte]),
	}
}

// A builder makes a string within the limits.
type builder struct {
	m *machine.Machine
	strings.Builder
}

func (b *builder) add(s string) {
	b.m.CheckLength(b.Len() + len(s))
	b.m.Charge(1)
	b.m.ChargeBytes(2 * len(s))
	b.WriteString(s)
}

// part returns s[from:to] as a value that does not keep a far larger s alive.
func (lib *library) part(s string, from, to int) lua.LValue {
	if to-from >= len(s)/2 || len(s) <= 64 {
		return lua.LString(s[from:to])
	}
	lib.m.ChargeBytes(to - from)
	return lua.LString(strings.Clone(s[from:to]))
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

func (lib *library) sub(L *lua.LState) int {
	s := lib.text(L, 1)
	from, to := span(s, lib.integer(L, 2), lib.integerOr(L, 3, -1))
	return push(L, lib.part(s, from, to))
}

func (lib *library) byte(L *lua.LState) int {
	s, first := lib.text(L, 1), lib.integerOr(L, 2, 1)
	from, to := span(s, first, lib.integerOr(L, 3, first))
	if to-from > machine.MaxResults {
		lib.m.Raise("string slice too long: the limit is %d", machine.MaxResults)
	}
	lib.m.Charge(to - from)
	for i := from; i < to; i++ {
		L.Push(tables.Int(int(s[i])))
	}
	return to - from
}

func (lib *library) char(L *lua.LState) int {
	text := make([]byte, L.GetTop())
	lib.m.Charge(len(text))
	for i := range text {
		code := lib.integer(L, i+1)
		if code < 0 || code > 255 {
			lib.bad(i+1, "invalid value")
		}
		text[i] = byte(code)
	}
	return pushString(L, string(text))
}

func (lib *library) rep(L *lua.LState) int {
	s, count, separator := lib.text(L, 1), min(lib.integer(L, 2), 2*machine.MaxString), lib.textOr(L, 3, "")
	if count <= 0 {
		return pushString(L, "")
	}
	size := (len(s)+len(separator))*count - len(separator)
	lib.m.Reserve(size)
	return pushString(L, strings.Repeat(s+separator, count)[:size])
}

func (lib *library) transform(change func([]byte)) lua.LGFunction {
	return func(L *lua.LState) int {
		text := []byte(lib.text(L, 1))
		lib.m.Charge(len(text) / 8)
		change(text)
		return pushString(L, string(text))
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
