package columns

import (
	"math"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/columns/lanes"
)

// ref is the position of a node, and stands for its result: a number for each
// row, or a mask of rows.
type ref int32

// Two masks that every graph starts with. As an operand, none also means "unused".
const (
	none ref = iota
	all
	firstNode
)

type opcode uint8

const (
	// These give numbers.
	opConstant opcode = iota // bits
	opInput                  // input
	opColumn                 // column
	opPosition               // of the row in the group, from 1
	opSelf                   // the row's entity
	opKernel                 // kernel(a, b, c), for the rows in mask
	opFunction               // function(a, b), for the rows in mask
	opSelect                 // a for the rows in mask, else b
	opLoad                   // load(a, b), for the rows in mask
	opCarried                // what the carried variable at index is as a row begins; an opScan sets it
	opDraw                   // the chunk's random fraction number a, for the rows in mask

	// These give masks.
	opCompare // kernel(a, b, c), for the rows in mask
	opAnd
	opOr
	opAndNot
	opKinds // where the load a gave one of the kinds in the set bits

	// These are steps of a program, and no part of a graph.
	opScan // works out a recurrence
	opTrap // ends the chunk at the first row in a, for the trap at index
)

// node is one operation on a chunk. It has no effect but its result, so equal
// nodes are shared and unused ones dropped.
type node struct {
	op       opcode
	kernel   lanes.Op
	a, b, c  ref
	mask     ref
	bits     uint64
	index    int
	input    *input
	column   *ecs.Column
	function *function
	load     load
}

func (n *node) operands() [4]*ref { return [...]*ref{&n.a, &n.b, &n.c, &n.mask} }

func (n *node) isUniform() bool { return n.op == opConstant || n.op == opInput }

func (n *node) givesNumbers() bool { return n.op < opCompare }

// graph is a list of nodes, each using only earlier ones.
type graph struct {
	nodes []node
	known map[node]ref
	// masked has the nodes that differ only in their masks, under none.
	masked map[node][]ref
	// active is the rows that reach the statement at hand. What is worked out for
	// them is used for them alone, so a node may skip the others.
	active ref
}

func newGraph() graph {
	return graph{nodes: make([]node, firstNode), known: map[node]ref{}, masked: map[node][]ref{}, active: all}
}

func (g *graph) add(n node) ref {
	r, seen := g.known[n]
	if !seen {
		r = ref(len(g.nodes))
		g.nodes = append(g.nodes, n)
		g.known[n] = r
	}
	return r
}

// addActive adds a node for the active rows, unless there is one that covers them.
func (g *graph) addActive(n node) ref {
	for _, r := range g.masked[n] {
		if g.implies(g.active, g.nodes[r].mask) {
			return r
		}
	}
	unmasked := n
	n.mask = g.active
	r := g.add(n)
	g.masked[unmasked] = append(g.masked[unmasked], r)
	return r
}

// uniform returns the node for an input's number or id.
func (g *graph) uniform(in *input) ref {
	if in.origin == fromLiteral && in.kind == kindNumber {
		return g.constant(in.number)
	}
	return g.add(node{op: opInput, input: in})
}

func (g *graph) constant(x float64) ref {
	return g.add(node{op: opConstant, bits: math.Float64bits(x)})
}

func (g *graph) isConstant(r ref, x float64) bool {
	return g.nodes[r] == node{op: opConstant, bits: math.Float64bits(x)}
}

func (g *graph) kernel(kernel lanes.Op, a, b ref) ref {
	return g.addActive(node{op: opKernel, kernel: kernel, a: a, b: b})
}

func (g *graph) compare(kernel lanes.Op, a, b ref) ref {
	if x, y := &g.nodes[a], &g.nodes[b]; x.op == opConstant && y.op == opConstant {
		return maskIf(lanes.Holds(kernel, math.Float64frombits(x.bits), math.Float64frombits(y.bits), 0))
	}
	return g.addActive(node{op: opCompare, kernel: kernel, a: a, b: b})
}

func (g *graph) within(x ref, lowest, highest float64) ref {
	return g.addActive(node{op: opCompare, kernel: lanes.Within, a: x, b: g.constant(lowest), c: g.constant(highest)})
}

func (g *graph) notNaN(x ref) ref { return g.within(x, math.Inf(-1), math.Inf(1)) }

// pick is a where mask holds, and b elsewhere.
func (g *graph) pick(mask, a, b ref) ref {
	switch {
	case mask == all || a == b:
		return a
	case mask == none:
		return b
	}
	return g.add(node{op: opSelect, mask: mask, a: a, b: b})
}

// The mask operations simplify as they go, which is what makes a value of one
// known type cost nothing to check.

func maskIf(condition bool) ref {
	if condition {
		return all
	}
	return none
}

func (g *graph) not(a ref) ref { return g.andNot(all, a) }

// opposite returns the mask that a is the negation of, if it is one.
func (g *graph) opposite(a ref) (ref, bool) {
	n := &g.nodes[a]
	return n.b, n.op == opAndNot && n.a == all
}

// implies says whether a is plainly part of b.
func (g *graph) implies(a, b ref) bool {
	const maxLinks = 24 // a long run of early returns makes a long chain
	for links := 0; links < maxLinks && a != b && (g.nodes[a].op == opAnd || g.nodes[a].op == opAndNot); links++ {
		if g.nodes[a].op == opAnd && g.nodes[a].b == b {
			return true
		}
		a = g.nodes[a].a
	}
	return a == b || a == none || b == all
}

func (g *graph) and(a, b ref) ref {
	switch {
	case g.implies(a, b):
		return a
	case g.implies(b, a):
		return b
	}
	if x, y := g.nodes[a], g.nodes[b]; x.op == opKinds && y.op == opKinds && x.a == y.a && x.bits&y.bits == 0 {
		return none
	}
	if negated, ok := g.opposite(b); ok {
		return g.andNot(a, negated)
	}
	if negated, ok := g.opposite(a); ok {
		return g.andNot(b, negated)
	}
	return g.add(node{op: opAnd, a: a, b: b})
}

func (g *graph) andNot(a, b ref) ref {
	switch {
	case b == none || g.nodes[a].op == opAndNot && g.nodes[a].b == b:
		return a
	case g.implies(a, b):
		return none
	}
	if negated, ok := g.opposite(b); ok {
		return g.and(a, negated)
	}
	return g.add(node{op: opAndNot, a: a, b: b})
}

func (g *graph) or(a, b ref) ref {
	switch {
	case g.implies(a, b):
		return b
	case g.implies(b, a):
		return a
	}
	if x, y := g.nodes[a], g.nodes[b]; x.op == opKinds && y.op == opKinds && x.a == y.a {
		return g.add(node{op: opKinds, a: x.a, bits: x.bits | y.bits})
	}
	// The two arms of a branch make up what they were split from.
	for _, pair := range [][2]ref{{a, b}, {b, a}} {
		if rest := g.nodes[pair[0]]; rest.op == opAndNot && g.and(rest.a, rest.b) == pair[1] {
			return rest.a
		}
	}
	return g.add(node{op: opOr, a: a, b: b})
}
