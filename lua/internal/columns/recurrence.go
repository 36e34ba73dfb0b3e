package columns

import (
	"math"
	"slices"

	"github.com/umg/umg/lua/internal/columns/lanes"
)

// A recurrence is some carried variables that depend on each other, and the nodes on the way
// from what a row finds in them to what it leaves. Only those nodes must be worked out a row
// at a time (scan.go). That gives the vectors of opCarried, and all else is ordinary vector
// code: the best entity, for one, is chosen by comparing with the vector of bests so far.
type recurrence struct {
	form   form
	states []state

	// terms are added in order to the one variable of a formSum, or the first is a formCopy's next value.
	terms []ref

	// The code of a formGeneral works on slots: those of none and all,
	// then of the states, then of the outside nodes, then of the code itself.
	code    []instruction
	outside []outsideNode
	// A row that is not in gate changes nothing. Nor, if there is a bound, does one
	// where direction * bound is greater than direction * the variable.
	gate, bound ref
	direction   float64
}

// instruction is a node of a recurrence, with slots for its operands. A mask's slot holds 0 or 1.
type instruction struct {
	op              scalarOp
	out, a, b, mask ref
	node            *node
}

// scalarOp names the commonest operations, which are done without a look at the node.
type scalarOp uint8

const (
	scalarOther scalarOp = iota
	scalarAdd
	scalarSubtract
	scalarMultiply
	scalarLess
	scalarLessOrEqual
	scalarOr
	scalarSelect
	scalarDraw
)

var scalarOps = map[node]scalarOp{
	{op: opKernel, kernel: lanes.Add}:          scalarAdd,
	{op: opKernel, kernel: lanes.Subtract}:     scalarSubtract,
	{op: opKernel, kernel: lanes.Multiply}:     scalarMultiply,
	{op: opCompare, kernel: lanes.Less}:        scalarLess,
	{op: opCompare, kernel: lanes.LessOrEqual}: scalarLessOrEqual,
	{op: opAnd}:    scalarMultiply,
	{op: opAndNot}: scalarLess, // with its operands swapped
	{op: opOr}:     scalarOr,
	{op: opSelect}: scalarSelect,
	{op: opDraw}:   scalarDraw,
}

func newInstruction(n *node, out ref) instruction {
	in := instruction{op: scalarOps[node{op: n.op, kernel: n.kernel}], out: out, a: n.a, b: n.b, mask: n.mask, node: n}
	if n.op == opAndNot {
		in.a, in.b = n.b, n.a
	}
	return in
}

type form uint8

const (
	formGeneral form = iota
	formSum
	formCopy
)

// state is a variable of a recurrence.
type state struct {
	index int // in program.states
	node  ref // its opCarried
	next  ref // what a row leaves: a node, and in the end a slot
}

// outsideNode is a number or a mask that is ready before a recurrence is worked out.
type outsideNode struct {
	node   ref
	isMask bool
}

func (r *recurrence) operands() []*ref {
	operands := []*ref{&r.gate, &r.bound}
	for i := range r.terms {
		operands = append(operands, &r.terms[i])
	}
	for i := range r.outside {
		operands = append(operands, &r.outside[i].node)
	}
	return operands
}

// variableSet has a bit for each index of a state.
type variableSet uint64

// findRecurrences sorts the carried variables into recurrences.
func (b *builder) findRecurrences() (found []*recurrence) {
	variables := b.outer
	if b.generator != nil {
		variables = append(variables, b.draws)
	}
	states := make([]state, len(variables))
	for i, v := range variables {
		states[i] = state{index: i, node: b.add(node{op: opCarried, index: i}), next: v.value[0].number}
		b.states = append(b.states, states[i].node)
	}
	reads := b.carriedReads()
	for _, members := range cycles(states, reads) {
		a := analysis{graph: &b.graph, reads: reads, members: members, recurrence: &recurrence{gate: all}}
		for i, s := range states {
			if members&(1<<i) != 0 {
				a.states = append(a.states, s)
			}
		}
		a.analyse()
		found = append(found, a.recurrence)
	}
	return found
}

// carriedReads returns the carried variables that each node depends on, within a row.
func (g *graph) carriedReads() []variableSet {
	reads := make([]variableSet, len(g.nodes))
	for i := int(firstNode); i < len(reads); i++ {
		n := &g.nodes[i]
		if n.op == opCarried {
			reads[i] = 1 << n.index
		}
		for _, operand := range n.operands() {
			reads[i] |= reads[*operand]
		}
	}
	return reads
}

// cycles returns the strongly connected sets of variables.
func cycles(states []state, reads []variableSet) (sets []variableSet) {
	needs := make([]variableSet, len(states))
	for i, s := range states {
		needs[i] = reads[s.next] | 1<<i
	}
	for via := range needs {
		for i := range needs {
			if needs[i]&(1<<via) != 0 {
				needs[i] |= needs[via]
			}
		}
	}
	for i := range needs {
		var set variableSet
		for j := range needs {
			if needs[j] == needs[i] {
				set |= 1 << j
			}
		}
		if !slices.Contains(sets, set) {
			sets = append(sets, set)
		}
	}
	return sets
}

// analysis finds the quickest form for one recurrence.
type analysis struct {
	*graph
	*recurrence
	reads   []variableSet
	members variableSet
}

// inside says whether a node depends on the recurrence.
func (a *analysis) inside(r ref) bool { return int(r) < len(a.reads) && a.reads[r]&a.members != 0 }

func (a *analysis) analyse() {
	if len(a.states) == 1 {
		only := a.states[0]
		if !a.inside(only.next) {
			a.form, a.terms = formCopy, []ref{only.next}
			return
		}
		if terms, ok := a.addends(only.next, only.node); ok {
			a.form, a.terms = formSum, terms
			return
		}
		a.findBound(only)
	}
	a.gate = none
	for _, s := range a.states {
		a.gate = a.or(a.gate, a.mayChange(s.next, s.node))
	}
	a.writeCode()
}

// addends returns the terms that give sum when they are added to base in order. The steps
// are exact: x - y is x + -y, and adding -0 changes no number.
func (a *analysis) addends(sum, base ref) (terms []ref, ok bool) {
	n := a.nodes[sum]
	switch {
	case sum == base:
		return nil, true
	case n.op == opSelect && !a.inside(n.mask):
		chosen, ok := a.addends(n.a, n.b)
		if !ok {
			return nil, false
		}
		terms, ok = a.addends(n.b, base)
		for _, term := range chosen {
			terms = append(terms, a.pick(n.mask, term, a.constant(math.Copysign(0, -1))))
		}
		return terms, ok
	case n.op != opKernel:
	case n.kernel == lanes.Add && !a.inside(n.b):
		terms, ok = a.addends(n.a, base)
		return append(terms, n.b), ok
	case n.kernel == lanes.Add && !a.inside(n.a):
		terms, ok = a.addends(n.b, base)
		return append(terms, n.a), ok
	case n.kernel == lanes.Subtract && !a.inside(n.b):
		terms, ok = a.addends(n.a, base)
		return append(terms, a.kernel(lanes.Negate, n.b, none)), ok
	}
	return nil, false
}

// mayChange returns an outside mask with all the rows where a node can differ from a variable.
func (a *analysis) mayChange(next, variable ref) ref {
	switch n := a.nodes[next]; {
	case next == variable:
		return none
	case n.op == opSelect:
		return a.or(a.widen(n.mask), a.mayChange(n.b, variable))
	}
	return all
}

// widen returns an outside mask that has all the rows of a mask.
func (a *analysis) widen(mask ref) ref {
	switch n := a.nodes[mask]; {
	case !a.inside(mask):
		return mask
	case n.op == opAnd:
		return a.and(a.widen(n.a), a.widen(n.b))
	case n.op == opAndNot && !a.inside(n.b):
		return a.andNot(a.widen(n.a), n.b)
	case n.op == opAndNot:
		return a.widen(n.a)
	}
	return all
}

// findBound recognises a minimum or a maximum, which few rows improve on.
func (a *analysis) findBound(s state) {
	n := a.nodes[s.next]
	if n.op == opSelect && n.b == s.node {
		a.require(n.mask, true, s.node)
		n = a.nodes[n.a]
	}
	if n.op != opKernel || n.kernel != lanes.Min && n.kernel != lanes.Max {
		return
	}
	for _, pair := range [][2]ref{{n.a, n.b}, {n.b, n.a}} {
		if pair[0] == s.node {
			a.setBound(pair[1], n.kernel == lanes.Min)
		}
	}
}

// require takes in that a row changes the variable only if a mask holds, or only if it does not.
func (a *analysis) require(mask ref, holds bool, variable ref) {
	switch n := a.nodes[mask]; {
	case !a.inside(mask):
	case holds && (n.op == opAnd || n.op == opAndNot):
		a.require(n.a, true, variable)
		a.require(n.b, n.op == opAnd, variable)
	case n.op != opCompare || n.kernel != lanes.Less && n.kernel != lanes.LessOrEqual:
	case n.b == variable:
		a.setBound(n.a, holds)
	case n.a == variable:
		a.setBound(n.b, !holds)
	}
}

func (a *analysis) setBound(bound ref, minimum bool) {
	if a.inside(bound) {
		return
	}
	a.bound, a.direction = bound, -1
	if minimum {
		a.direction = 1
	}
}

// writeCode copies the nodes that are inside, with slots for their operands.
func (a *analysis) writeCode() {
	var inside []ref
	seen := map[ref]bool{none: true, all: true}
	for _, s := range a.states {
		seen[s.node] = true
	}
	var visit func(ref)
	visit = func(r ref) {
		if seen[r] {
			return
		}
		seen[r] = true
		if !a.inside(r) && a.nodes[r].op != opSelf { // few rows need their entity, so it is no vector
			a.outside = append(a.outside, outsideNode{r, !a.nodes[r].givesNumbers()})
			return
		}
		for _, operand := range a.nodes[r].operands() {
			visit(*operand)
		}
		inside = append(inside, r)
	}
	for _, s := range a.states {
		visit(s.next)
	}

	slots := map[ref]ref{none: none, all: all}
	for _, s := range a.states {
		slots[s.node] = ref(len(slots))
	}
	for _, o := range a.outside {
		slots[o.node] = ref(len(slots))
	}
	for _, r := range inside {
		n := a.nodes[r]
		for _, operand := range n.operands() {
			*operand = slots[*operand]
		}
		slots[r] = ref(len(slots))
		a.code = append(a.code, newInstruction(&n, slots[r]))
	}
	for i := range a.states {
		a.states[i].next = slots[a.states[i].next]
	}
}
