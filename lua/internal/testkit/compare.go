package testkit

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/api"
	"github.com/umg/umg/lua/internal/show"
	"github.com/umg/umg/lua/internal/vm"
)

const (
	defaultTolerance = 1e-6
	maxDepth         = 100
	// entryCost is what comparing one entry of a table is billed, in instructions.
	entryCost = 10
)

var checkMethods = []api.Func{
	{Name: "ok", Params: "value: any, label: string?", Returns: "any", Doc: "Fails if the value is nil or false, and otherwise returns it.",
		Go: func(c api.Call) int {
			if !lua.LVAsBool(c.Arg(2)) {
				fail(c, c.String(3), "expected a true value, but got "+show.Value(c.Arg(2)))
			}
			return c.Return(c.Arg(2))
		}},
	{Name: "equal", Params: "actual: any, expected: any, label: string?",
		Doc: "Fails unless the two are the same, naming the first place where they differ. Tables and records are compared by content, entities by identity.",
		Go:  func(c api.Call) int { return compare(c, 0, c.String(4)) }},
	{Name: "near", Params: "actual: any, expected: any, tolerance: number?, label: string?",
		Doc: "Is `equal`, but lets numbers differ by up to `tolerance`, by default 0.000001.",
		Go:  func(c api.Call) int { return compare(c, api.NumberOr(c.Arg(4), defaultTolerance), c.String(5)) }},
}

func fail(c api.Call, label, message string) {
	if label != "" {
		message = label + ": " + message
	}
	vm.Raise(c.L, "%s", message)
}

func compare(c api.Call, tolerance float64, label string) int {
	actual, expected := c.Arg(2), c.Arg(3)
	cmp := comparison{Call: c, tolerance: tolerance, seen: map[[2]lua.LValue]bool{}}
	d := cmp.differ(actual, expected, 0)
	if d == nil {
		return 0
	}
	within := ""
	if tolerance > 0 && d.expected.Type() == lua.LTNumber {
		within = " within " + vm.FormatNumber(tolerance)
	}
	message := fmt.Sprintf("expected %s%s, but got %s", show.Value(d.expected), within, show.Value(d.actual))
	if d.path != "" {
		message = fmt.Sprintf("at %s: %s\nexpected: %s\n  actual: %s", d.path, message, show.Value(expected), show.Value(actual))
	}
	fail(c, label, message)
	return 0
}

type comparison struct {
	api.Call
	tolerance float64
	seen      map[[2]lua.LValue]bool
}

type difference struct {
	path             string
	actual, expected lua.LValue
}

func (c *comparison) differ(actual, expected lua.LValue, depth int) *difference {
	gap := math.Abs(api.NumberOr(actual, math.NaN()) - api.NumberOr(expected, math.NaN()))
	pair := [2]lua.LValue{actual, expected}
	switch {
	case actual == expected || gap <= c.tolerance || c.seen[pair]:
		return nil
	case !show.HasContent(actual) || !show.HasContent(expected):
		return &difference{"", actual, expected}
	case depth > maxDepth:
		c.Fail("the tables nest more than %d deep; compare a part of them", maxDepth)
	}
	c.seen[pair] = true
	for _, side := range pair {
		for key := range api.Pairs(side) {
			c.VM.Charge(entryCost)
			if d := c.differ(c.field(actual, key), c.field(expected, key), depth+1); d != nil {
				d.path = show.Index(key) + d.path
				return d
			}
		}
	}
	return nil
}

func (c *comparison) field(table, key lua.LValue) lua.LValue {
	if proxy := vm.AsProxy(table); proxy != nil {
		return proxy.Get(c.L, key)
	}
	return vm.Get(table.(*lua.LTable), key)
}
