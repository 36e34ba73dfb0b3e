package stdlib

import (
	"math"
	"strings"

	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/pattern"
)

func gsub(c vm.Call) int {
	if c.Arg(3).Function() != nil {
		return c.Suspendable(substitute)
	}
	return substitute(c)
}

func substitute(c vm.Call) int {
	s, replacement := textArg(c, 1), c.Arg(3)
	limit := integerOr(c, 4, math.MaxInt32)
	var matcher pattern.Matcher
	matcher.Start(c.Machine, &c.Patterns, s, textArg(c, 2), true)
	template := ""
	if replacement.IsText() {
		template = replacement.String()
	} else if kind := replacement.Type(); kind != vm.KindTable && kind != vm.KindFunction {
		c.BadArgument(3, "string/function/table expected")
	}
	if matcher.Anchored() {
		limit = min(limit, 1)
	}
	out := c.NewBuilder()
	copied, count := 0, 0
	for from := 0; count < limit; count++ {
		whole, ok := matcher.Find(from)
		if !ok {
			break
		}
		out.Add(s[copied:whole.Start])
		if replacement.IsText() {
			expand(c, &out, template, s, whole, matcher.Captures())
		} else {
			out.AddText(lookUp(c, replacement, s, whole, matcher.Captures()))
		}
		copied, from = whole.End, max(whole.End, whole.Start+1)
	}
	out.Add(s[copied:])
	return c.Return(out.Value(), vm.Int(count))
}

// expand adds a replacement string, in which %0 to %9 stand for captures.
func expand(c vm.Call, out *vm.Builder, template, s string, whole pattern.Capture, captures []pattern.Capture) {
	for template != "" {
		before, after, found := strings.Cut(template, "%")
		out.Add(before)
		if !found {
			return
		}
		if after == "" {
			c.Raise("invalid use of '%%' in replacement string; write %%%% for a percent sign")
		}
		c.Charge(2)
		switch n := int(after[0]) - '0'; {
		case n < 0 || n > 9:
			out.Add(after[:1])
		case n == 0, n == 1 && len(captures) == 0:
			out.Add(s[whole.Start:whole.End])
		case n > len(captures):
			c.Raise("invalid capture index")
		case captures[n-1].End == pattern.Position:
			out.AddText(capture(c.Machine, s, captures[n-1]))
		default:
			out.Add(s[captures[n-1].Start:captures[n-1].End])
		}
		template = after[1:]
	}
}

// lookUp asks a function or table for the text that replaces a match.
func lookUp(c vm.Call, replacement vm.Value, s string, whole pattern.Capture, captures []pattern.Capture) vm.Value {
	args := make([]vm.Value, 0, 4)
	for _, each := range captures {
		args = append(args, capture(c.Machine, s, each))
	}
	if len(captures) == 0 {
		args = append(args, capture(c.Machine, s, whole))
	}
	c.Charge(4 * len(args))
	var value vm.Value
	if replacement.Function() != nil {
		value = c.Apply(replacement, args...)
	} else {
		value = c.Index(replacement, args[0])
	}
	if !value.Truthy() {
		return vm.String(s[whole.Start:whole.End])
	}
	if !value.IsText() {
		c.Raise("invalid replacement value (a %s)", value.Type())
	}
	return value
}
