package testkit

import (
	"fmt"
	"math"

	"github.com/umg/umg/internal/basics/number"
	"github.com/umg/umg/lua/internal/bind"
	"github.com/umg/umg/lua/internal/show"
	"github.com/umg/umg/lua/internal/vm"
)

const (
	defaultTolerance = 1e-6
	maxDepth         = 100
	// entryCost is what comparing one entry of a table is billed, in instructions.
	entryCost = 10
)

var checkMethods = []bind.Func{
	{Name: "ok", Params: "value: any, label: string?", Returns: "any", Doc: "Fails if the value is nil or false, and otherwise returns it.",
		Go: func(c bind.Call) int {
			if !c.Arg(2).Truthy() {
				fail(c, c.String(3), "expected a true value, but got "+show.Value(c.Arg(2)))
			}
			return c.Return(c.Arg(2))
		}},
	{Name: "equal", Params: "actual: any, expected: any, label: string?",
		Doc: "Fails unless the two are the same, naming the first place where they differ. Tables and records are compared by content, entities by identity.",
		Go:  func(c bind.Call) int { return compare(c, 0, c.String(4)) }},
	{Name: "near", Params: "actual: any, expected: any, tolerance: number?, label: string?",
		Doc: "Is `equal`, but lets numbers differ by up to `tolerance`, by default 0.000001.",
		Go:  func(c bind.Call) int { return compare(c, bind.NumberOr(c.Arg(4), defaultTolerance), c.String(5)) }},
}

func fail(c bind.Call, label, message string) {
	if label != "" {
		message = label + ": " + message
	}
	c.Machine.Raise("%s", message)
}

func compare(c bind.Call, tolerance float64, label string) int {
	actual, expected := c.Arg(2), c.Arg(3)
	cmp := comparison{Call: c, tolerance: tolerance, seen: map[[2]vm.Object]bool{}}
	d := cmp.differ(actual, expected, 0)
	if d == nil {
		return 0
	}
	within := ""
	if tolerance > 0 && d.expected.Type() == vm.KindNumber {
		within = " within " + number.Format(tolerance)
	}
	message := fmt.Sprintf("expected %s%s, but got %s", show.Value(d.expected), within, show.Value(d.actual))
	if d.path != "" {
		message = fmt.Sprintf("at %s: %s\nexpected: %s\n  actual: %s", d.path, message, show.Value(expected), show.Value(actual))
	}
	fail(c, label, message)
	return 0
}

type comparison struct {
	bind.Call
	tolerance float64
	seen      map[[2]vm.Object]bool
}

type difference struct {
	path             string
	actual, expected vm.Value
}

func (c *comparison) differ(actual, expected vm.Value, depth int) *difference {
	gap := math.Abs(bind.NumberOr(actual, math.NaN()) - bind.NumberOr(expected, math.NaN()))
	pair := [2]vm.Object{actual.Object(), expected.Object()}
	switch {
	case actual.Equals(expected) || gap <= c.tolerance || c.seen[pair]:
		return nil
	case !show.HasContent(actual) || !show.HasContent(expected):
		return &difference{"", actual, expected}
	case depth > maxDepth:
		c.Fail("the tables nest more than %d deep; compare a part of them", maxDepth)
	}
	c.seen[pair] = true
	for _, side := range [...]vm.Value{actual, expected} {
		for key := range bind.Pairs(side) {
			c.Charge(entryCost)
			if d := c.differ(c.field(actual, key), c.field(expected, key), depth+1); d != nil {
				d.path = show.Index(key) + d.path
				return d
			}
		}
	}
	return nil
}

func (c *comparison) field(table, key vm.Value) vm.Value {
	if proxy := table.Proxy(); proxy != nil {
		return proxy.Get(key)
	}
	return table.Table().Get(key)
}
