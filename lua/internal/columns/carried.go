package columns

import (
	"slices"

	"github.com/umg/umg/lua/internal/vm"
)

// An outer variable or table field that the body assigns to is carried from row to row. A
// row finds it in a node of opCarried, and the value that it leaves is the next row's; see
// recurrence.go. Its kind never changes in compiled code: a row that would change it is
// trapped, and the next entry finds another program.
//
// A variable is known by the slot that holds it, since one may have several names.

const (
	maxCarried = 48
	notCarried = -1
)

// carriedAt returns the index of the carried variable that is in a slot, or notCarried.
func (p *program) carriedAt(slot *vm.Value) int {
	for i, in := range p.carried {
		if in.slot == slot && slot != nil {
			return i
		}
	}
	return notCarried
}

// startCarried gives each carried variable the value that the row before has left.
func (b *builder) startCarried() {
	for i, in := range b.carried {
		b.guard(in)
		v := value{{kind: in.kind, when: all, number: b.add(node{op: opCarried, index: i})}}
		b.outer = append(b.outer, &variable{value: v})
	}
	b.draws = &variable{value: numberValue(b.add(node{op: opCarried, index: len(b.carried)}))}
}

// assignOuter assigns to a variable or a table's field.
func (b *builder) assignOuter(target source, v value) {
	if target.origin == fromIndex { // only a key that a table has of its own can be set without a metamethod
		target.origin = fromRawIndex
	}
	in := b.loop.input(target)
	b.guard(in)
	b.spend(interpretedOperator)
	if in.slot == nil {
		b.exit("adds a key to a table")
		return
	}
	if in.kind > kindObject {
		b.exit("assigns to an outer variable that holds a record or a list")
		return
	}
	b.addTrap(b.rowsUnlike(v, in.kind), true, "gives an outer variable another kind of value; start it with one of that kind")
	if in.kind < kindNumber || !b.alive() {
		return
	}
	index := b.carriedAt(in.slot)
	if index == notCarried {
		b.findCarried(in)
		return
	}
	outer := b.outer[index]
	next := b.pick(b.active, b.lasting(v, in.kind), outer.value[0].number)
	b.set(outer, variable{value: value{{kind: in.kind, when: all, number: next}}})
}

// rowsUnlike returns where v is not of a kind.
func (b *builder) rowsUnlike(v value, k kind) ref {
	if !slices.ContainsFunc(v, is(k)) {
		return all
	}
	return b.rows(v, isNot(k))
}

// findCarried has the next pass carry a variable.
func (b *builder) findCarried(in *input) {
	switch {
	case slices.ContainsFunc(b.found, func(other *input) bool { return other.slot == in.slot }):
	case b.lastPass || len(b.carried)+len(b.found) == maxCarried:
		b.exit("assigns to very many outer variables")
	default:
		b.found = append(b.found, in)
	}
}

// lasting returns the numbers or ids of v, and traps any that no Lua value could be made from.
func (b *builder) lasting(v value, k kind) ref {
	id := b.numberOf(v, k)
	if k == kindEntity && id != b.self() {
		exists := b.truthy(b.load(load{question: askExists}, id, none))
		b.trap(b.not(exists), "keeps an entity that is gone")
	}
	return id
}
