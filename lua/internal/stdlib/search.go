package stdlib

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/machine"
	"github.com/umg/umg/lua/internal/pattern"
	"github.com/umg/umg/lua/internal/tables"
)

// searchArguments reads (subject, pattern, init); from is an offset.
func (lib *library) searchArguments(L *lua.LState) (s, p string, from int) {
	s, p = lib.text(L, 1), lib.text(L, 2)
	from, _ = span(s, lib.integerOr(L, 3, 1), -1)
	return s, p, from
}

func (lib *library) find(L *lua.LState) int {
	s, p, from := lib.searchArguments(L)
	if lib.m.Charge(len(p) / 8); lua.LVAsBool(L.Get(4)) || pattern.IsPlain(p) {
		i := strings.Index(s[from:], p)
		if i < 0 {
			lib.m.ChargeBytes(len(s) - from)
			return push(L, lua.LNil)
		}
		lib.m.ChargeBytes(i)
		return push(L, tables.Int(from+i+1), tables.Int(from+i+len(p)))
	}
	matcher := pattern.New(lib.m, s, p, true)
	whole, ok := matcher.Find(from)
	if !ok {
		return push(L, lua.LNil)
	}
	return push(L, tables.Int(whole.Start+1), tables.Int(whole.End)) + lib.pushCaptures(L, s, matcher.Captures())
}

func (lib *library) match(L *lua.LState) int {
	s, p, from := lib.searchArguments(L)
	matcher := pattern.New(lib.m, s, p, true)
	whole, ok := matcher.Find(from)
	if !ok {
		return push(L, lua.LNil)
	}
	return lib.pushMatch(L, s, whole, matcher.Captures())
}

func (lib *library) gmatch(L *lua.LState) int {
	s, from := lib.text(L, 1), 0
	matcher := pattern.New(lib.m, s, lib.text(L, 2), false)
	// The upvalues show a census that the function holds both strings.
	return push(L, L.NewClosure(func(L *lua.LState) int {
		whole, ok := matcher.Find(from)
		if !ok {
			return 0
		}
		from = max(whole.End, whole.Start+1)
		return lib.pushMatch(L, s, whole, matcher.Captures())
	}, L.Get(1), L.Get(2)))
}

func (lib *library) capture(s string, c pattern.Capture) lua.LValue {
	if c.End == pattern.Position {
		return tables.Int(c.Start + 1)
	}
	return lib.part(s, c.Start, c.End)
}

func (lib *library) pushCaptures(L *lua.LState, s string, captures []pattern.Capture) int {
	lib.m.Charge(4 * len(captures))
	for _, c := range captures {
		L.Push(lib.capture(s, c))
	}
	return len(captures)
}

// pushMatch pushes the captures, or the whole match if there are none.
func (lib *library) pushMatch(L *lua.LState, s string, whole pattern.Capture, captures []pattern.Capture) int {
	if len(captures) == 0 {
		return push(L, lib.capture(s, whole))
	}
	return lib.pushCaptures(L, s, captures)
}

func (lib *library) gsub(L *lua.LState) int {
	s, replacement, limit := lib.text(L, 1), L.Get(3), lib.integerOr(L, 4, math.MaxInt32)
	matcher := pattern.New(lib.m, s, lib.text(L, 2), true)
	if kind := machine.TypeName(replacement); !lua.LVCanConvToString(replacement) && kind != "table" && kind != "function" {
		lib.bad(3, "string/function/table expected")
	}
	if matcher.Anchored() {
		limit = min(limit, 1)
	}
	out := builder{m: lib.m}
	copied, count := 0, 0
	for from := 0; count < limit; count++ {
		whole, ok := matcher.Find(from)
		if !ok {
			break
		}
		out.add(s[copied:whole.Start])
		if lua.LVCanConvToString(replacement) {
			lib.expand(&out, lib.text(L, 3), s, whole, matcher.Captures())
		} else {
			out.add(lib.lookUp(L, replacement, s, whole, matcher.Captures()))
		}
		copied, from = whole.End, max(whole.End, whole.Start+1)
	}
	out.add(s[copied:])
	return push(L, lua.LString(out.String()), tables.Int(count))
}

// expand adds a replacement string, in which %0 to %9 stand for captures.
func (lib *library) expand(out *builder, template, s string, whole pattern.Capture, captures []pattern.Capture) {
	for template != "" {
		before, after, found := strings.Cut(template, "%")
		if out.add(before); !found {
			return
		}
		if after == "" {
			lib.m.Raise("invalid use of '%%' in replacement string; write %%%% for a percent sign")
		}
		switch n := int(after[0]) - '0'; {
		case n < 0 || n > 9:
			out.add(after[:1])
		case n == 0, n == 1 && len(captures) == 0:
			out.add(s[whole.Start:whole.End])
		case n > len(captures):
			lib.m.Raise("invalid capture index")
		default:
			out.add(lib.m.ToString(lib.capture(s, captures[n-1])))
		}
		template = after[1:]
	}
}

// lookUp asks a function or table for the text that replaces a match.
func (lib *library) lookUp(L *lua.LState, replacement lua.LValue, s string, whole pattern.Capture, captures []pattern.Capture) string {
	top := L.GetTop()
	L.Push(replacement)
	count := lib.pushMatch(L, s, whole, captures)
	var value lua.LValue
	if replacement.Type() == lua.LTFunction {
		L.Call(count, 1)
		value = L.Get(-1)
	} else {
		value = lib.m.Index(lib.mod, replacement, L.Get(top+2))
	}
	L.SetTop(top)
	if lua.LVIsFalse(value) {
		return s[whole.Start:whole.End]
	}
	if !lua.LVCanConvToString(value) {
		lib.m.Raise("invalid replacement value (a %s)", machine.TypeName(value))
	}
	return lib.m.ToString(value)
}
