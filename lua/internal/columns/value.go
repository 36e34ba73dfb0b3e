package columns

import (
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/vm"
)

// kind is a type of value, as finely as the compiler tells them apart.
type kind uint8

const (
	kindNil kind = iota
	kindFalse
	kindTrue
	kindNumber
	kindText
	kindEntity
	kindObject  // a table, a function or a group, say
	kindOpaque  // a list or a long string: it is true, and that is all that is known
	kindUnknown // only the interpreter can read it
	kindRecord  // the view of an entity's record

	// loadedKinds are those that a load can give.
	loadedKinds = kindUnknown + 1
)

// hasID says whether the values of a kind are told apart by an id.
func (k kind) hasID() bool { return k >= kindText && k <= kindObject || k == kindRecord }

func boolKind(b bool) kind {
	if b {
		return kindTrue
	}
	return kindFalse
}

// classify returns a value's kind, with its number or its entity's id.
func classify(v vm.Value) (kind, float64) {
	switch v.Kind() {
	case vm.KindNumber:
		return kindNumber, v.Float()
	case vm.KindNil:
		return kindNil, 0
	case vm.KindBool:
		return boolKind(v.Truthy()), 0
	case vm.KindString:
		if len(v.Text()) >= maxText {
			return kindOpaque, 0
		}
		return kindText, 0
	case vm.KindUserdata:
		if ref := v.Entity(); ref != nil {
			return kindEntity, float64(ref.Entity())
		}
		if ref, _ := v.Record(); ref != nil {
			return kindRecord, float64(ref.Entity())
		}
	}
	return kindObject, 0
}

// value is what an expression gives for the rows that reach it. Its type may differ from
// row to row, as in `ent.speed or 10`, so it is a list of variants whose masks do not
// overlap. What it says of a trapped row means nothing, so it may be empty.
type value []variant

type variant struct {
	kind   kind
	when   ref
	number ref            // the number, or the id
	input  *input         // of a kind with an id, if it is the same for every row
	record *ecs.Component // of kindRecord
}

var nilValue = value{{kind: kindNil, when: all}}

func numberValue(number ref) value { return value{{kind: kindNumber, when: all, number: number}} }

// nth returns nil past the end of a list, as Lua does.
func nth(values []value, i int) value {
	if i < len(values) {
		return values[i]
	}
	return nilValue
}

func (v variant) isTruthy() bool { return v.kind != kindNil && v.kind != kindFalse }

func is(k kind) func(variant) bool    { return func(v variant) bool { return v.kind == k } }
func isNot(k kind) func(variant) bool { return func(v variant) bool { return v.kind != k } }

// mergesWith says whether one variant can stand for both, with nothing lost.
func (v variant) mergesWith(other variant) bool {
	return v.kind == other.kind && v.record == other.record && (v.input == other.input || !v.kind.hasID())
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

func (g *graph) truthy(v value) ref {
	if len(v) > 0 && len(filter(v, variant.isTruthy)) == len(v) {
		return all
	}
	return g.rows(v, variant.isTruthy)
}

func (g *graph) boolean(mask ref) value {
	return g.choose(mask, value{{kind: kindTrue, when: all}}, value{{kind: kindFalse, when: all}})
}

// choose is yes where mask holds, and no elsewhere.
func (g *graph) choose(mask ref, yes, no value) value {
	var out value
	for _, v := range yes {
		v.when = g.and(mask, v.when)
		if v.when != none {
			out = append(out, v)
		}
	}
	for _, v := range no {
		v.when = g.andNot(v.when, mask)
		if v.when == none {
			continue
		}
		at := slices.IndexFunc(out, v.mergesWith)
		if at < 0 {
			out = append(out, v)
			continue
		}
		twin := &out[at]
		twin.when = g.or(twin.when, v.when)
		twin.number = g.pick(mask, twin.number, v.number)
	}
	return out
}

// collapse merges the variants of each kind, and so forgets which were inputs.
func (g *graph) collapse(v value) value {
	var out value
	for _, each := range v {
		at := slices.IndexFunc(out, func(other variant) bool { return other.kind == each.kind && other.record == each.record })
		if at < 0 {
			out = append(out, each)
			continue
		}
		twin := &out[at]
		twin.input = nil
		twin.number = g.pick(each.when, each.number, twin.number)
		twin.when = g.or(twin.when, each.when)
	}
	return out
}

// numberOf returns the numbers or ids in the rows where v is of a kind.
func (g *graph) numberOf(v value, k kind) ref {
	v = g.collapse(filter(v, is(k)))
	if len(v) == 0 {
		return g.constant(0)
	}
	return v[0].number
}

func filter(v value, keep func(variant) bool) value {
	return slices.DeleteFunc(slices.Clone(v), func(each variant) bool { return !keep(each) })
}
