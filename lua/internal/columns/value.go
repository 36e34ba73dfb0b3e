package columns

import (
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/columns/lanes"
)

// value is what an expression gives for the rows that reach it. Its type may
// differ from row to row, as in `ent.speed or 10`, so it is a list of variants
// whose masks do not overlap. A row that is in none of them has been trapped.
type value []variant

type variant struct {
	kind   kind
	when   ref
	number ref            // the number, or the id of the text, the entity or the record's entity
	input  *input         // if it is the same for every row
	record *ecs.Component // of kindRecord
}

var nilValue = value{{kind: kindNil, when: all}}

func numberValue(number ref) value { return value{{kind: kindNumber, when: all, number: number}} }

func (v variant) isTruthy() bool { return v.kind != kindNil && v.kind != kindFalse }

// mergesWith says whether one variant can stand for both.
func (v variant) mergesWith(other variant) bool {
	return v.kind == other.kind && v.record == other.record && (v.input == other.input || v.kind <= kindNumber)
}

// rows returns where v is a variant that passes a test.
func (g *graph) rows(v value, test func(variant) bool) ref {
	mask := none
	for _, each := range v {
		if test(each) {
			mask = g.or(mask, each.when)
		}
	}
	return mask
}

func (g *graph) truthy(v value) ref { return g.rows(v, variant.isTruthy) }

func (g *graph) boolean(mask ref) value {
	return g.choose(mask, value{{kind: kindTrue, when: all}}, value{{kind: kindFalse, when: all}})
}

// choose is yes where mask holds, and no elsewhere.
func (g *graph) choose(mask ref, yes, no value) value {
	var out value
	for _, v := range yes {
		if v.when = g.and(mask, v.when); v.when != none {
			out = append(out, v)
		}
	}
	for _, v := range no {
		if v.when = g.andNot(v.when, mask); v.when == none {
			continue
		}
		at := slices.IndexFunc(out, v.mergesWith)
		if at < 0 {
			out = append(out, v)
			continue
		}
		twin := &out[at]
		twin.when, twin.number = g.or(twin.when, v.when), g.pick(mask, twin.number, v.number)
		if twin.input != v.input {
			twin.input = nil
		}
	}
	return out
}

func filter(v value, keep func(variant) bool) value {
	return slices.DeleteFunc(slices.Clone(v), func(each variant) bool { return !keep(each) })
}

// equal returns where a == b.
func (b *builder) equal(left, right value) ref {
	same := none
	for _, x := range left {
		for _, y := range right {
			if x.kind == y.kind {
				both := b.and(x.when, y.when)
				same = b.or(same, b.and(both, b.identical(x, y, both)))
			}
		}
	}
	return same
}

// identical compares two variants of one kind, in the rows that hold both.
func (b *builder) identical(x, y variant, both ref) ref {
	switch {
	case x.kind < kindNumber:
		return all
	case x.kind > kindEntity:
		b.trap(both, "compares tables or functions; compare numbers, strings or entities")
		return none
	case x.kind == kindText && x.input == nil && y.input == nil:
		unknown := b.constant(unknownText)
		b.trap(b.and(both, b.or(b.compare(lanes.Equal, x.number, unknown), b.compare(lanes.Equal, y.number, unknown))),
			"compares two strings that both vary by entity; compare each with a fixed string")
	}
	return b.compare(lanes.Equal, x.number, y.number)
}
