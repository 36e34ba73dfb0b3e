package stdlib

import (
	"strings"

	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/pattern"
)

// searchArguments reads (subject, pattern, init); from is an offset.
func searchArguments(c vm.Call) (s, p string, from int) {
	s, p = textArg(c, 1), textArg(c, 2)
	from, _ = span(s, integerOr(c, 3, 1), -1)
	return s, p, from
}

func find(c vm.Call) int {
	s, p, from := searchArguments(c)
	c.Charge(len(p) / 8)
	if c.Arg(4).Truthy() || pattern.IsPlain(p) {
		return findPlain(c, s, p, from)
	}
	var matcher pattern.Matcher
	matcher.Start(c.Machine, &c.Patterns, s, p, true)
	whole, ok := matcher.Find(from)
	if !ok {
		return c.ReturnOne(vm.Nil)
	}
	c.Return(vm.Int(whole.Start+1), vm.Int(whole.End))
	return 2 + pushCaptures(c, s, matcher.Captures())
}

func findPlain(c vm.Call, s, p string, from int) int {
	i := strings.Index(s[from:], p)
	if i < 0 {
		c.ChargeBytes(len(s) - from)
		return c.ReturnOne(vm.Nil)
	}
	c.ChargeBytes(i)
	return c.Return(vm.Int(from+i+1), vm.Int(from+i+len(p)))
}

func match(c vm.Call) int {
	s, p, from := searchArguments(c)
	var matcher pattern.Matcher
	matcher.Start(c.Machine, &c.Patterns, s, p, true)
	whole, ok := matcher.Find(from)
	if !ok {
		return c.ReturnOne(vm.Nil)
	}
	return pushMatch(c, s, whole, matcher.Captures())
}

func gmatch(c vm.Call) int {
	c.Charge(tableCost)
	return c.ReturnOne(Matches.Holding(vm.String(textArg(c, 1)), vm.String(textArg(c, 2)), vm.Int(0)).Value())
}

// Matches is the code of the functions from string.gmatch. Each holds its subject, its
// pattern, and the offset at which it goes on.
var Matches = &vm.Proto{Name: "gmatch_aux", Go: func(c vm.Call) int {
	held := c.Callee().Upvalues
	s := held[0].Value.Text()
	from := held[2].Value.Float()
	if !(from >= 0 && from <= float64(len(s))) {
		return 0
	}
	var matcher pattern.Matcher
	matcher.Start(c.Machine, &c.Patterns, s, held[1].Value.Text(), false)
	whole, ok := matcher.Find(int(from))
	if !ok {
		return 0
	}
	held[2].Value = vm.Int(max(whole.End, whole.Start+1))
	return pushMatch(c, s, whole, matcher.Captures())
}}

func capture(m *vm.Machine, s string, c pattern.Capture) vm.Value {
	if c.End == pattern.Position {
		return vm.Int(c.Start + 1)
	}
	return part(m, s, c.Start, c.End)
}

func pushCaptures(c vm.Call, s string, captures []pattern.Capture) int {
	c.Charge(4 * len(captures))
	for _, each := range captures {
		c.Push(capture(c.Machine, s, each))
	}
	return len(captures)
}

// pushMatch pushes the captures, or the whole match if there are none.
func pushMatch(c vm.Call, s string, whole pattern.Capture, captures []pattern.Capture) int {
	if len(captures) == 0 {
		return c.ReturnOne(capture(c.Machine, s, whole))
	}
	return pushCaptures(c, s, captures)
}
