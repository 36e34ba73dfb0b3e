package columns

import (
	"slices"

	"github.com/umg/umg/engine/ecs"
	"github.com/umg/umg/lua/internal/columns/lanes"
)

// What operations cost for each row, against the budget of a call into a mod.
const (
	costPerInstruction = 16
	vectorCost         = 8
	loadCost           = 16
	scalarCost         = 48

	instructionsPerNode = 20 // to build
)

// program is a body compiled for one archetype and one set of assumptions.
type program struct {
	table       *ecs.Table
	guards      []guard
	assumptions []func() bool
	texts       []*input // that it compares

	steps     []step
	registers int
	cost      int // of a row
	size      int // of the graph that it came from

	// What comes out of a chunk.
	traps   []trap
	stores  []store
	deleted ref
	changes ref // the rows that write or delete
}

// step is a node that is needed, with the register that its numbers go to.
type step struct {
	node
	register int
}

type trap struct {
	rows ref
	obstacle
}

type store struct {
	field  *ecs.Field
	column *ecs.Column
	floats ref // for every row, changed or not
	rows   ref
}

// results returns the places where the program refers to what comes out of it.
func (p *program) results() []*ref {
	results := []*ref{&p.deleted, &p.changes}
	for i := range p.traps {
		results = append(results, &p.traps[i].rows)
	}
	for i := range p.stores {
		results = append(results, &p.stores[i].floats, &p.stores[i].rows)
	}
	return results
}

func (n *node) operands() [4]*ref { return [...]*ref{&n.a, &n.b, &n.c, &n.mask} }

// finish turns a graph into steps.
func (p *program) finish(g *graph) {
	for i := range p.stores {
		// A column is read in place, so one store could spoil what another is to store.
		if s := &p.stores[i]; g.nodes[s.floats].op == opColumn {
			s.floats = g.apply(lanes.Copy, s.floats, none)
		}
	}
	p.dropCoveredTraps(g)
	fuse(g.nodes, p.countUses(g.nodes))
	p.keepUsed(g.nodes, p.countUses(g.nodes))
	p.allocate()
	p.size = len(g.nodes)
	for _, s := range p.steps[firstNode:] {
		p.cost += s.cost()
		if s.op == opInput && s.input.kind == kindText {
			p.texts = append(p.texts, s.input)
		}
	}
}

// countUses counts how often each node is used by the results, or by nodes that are.
func (p *program) countUses(nodes []node) []int {
	uses := make([]int, len(nodes))
	for _, r := range p.results() {
		uses[*r]++
	}
	for i := range slices.Backward(nodes) {
		for _, operand := range nodes[i].operands() {
			uses[*operand] += min(uses[i], 1)
		}
	}
	return uses
}

// keepUsed makes steps of the nodes that are used, and renumbers them.
func (p *program) keepUsed(nodes []node, uses []int) {
	renumbered := make([]ref, len(nodes))
	for i, n := range nodes {
		if ref(i) >= firstNode && uses[i] == 0 && (n.op != opKind || uses[n.a] == 0) {
			continue
		}
		for _, operand := range n.operands() {
			*operand = renumbered[*operand]
		}
		renumbered[i], p.steps = ref(len(p.steps)), append(p.steps, step{node: n})
	}
	for _, r := range p.results() {
		*r = renumbered[*r]
	}
}

// allocate reuses registers as soon as it can, so that few need to stay in the cache.
func (p *program) allocate() {
	lastUse := make([]int, len(p.steps))
	for i := range p.steps {
		for _, operand := range p.steps[i].operands() {
			lastUse[*operand] = i
		}
	}
	for _, r := range p.results() {
		lastUse[*r] = len(p.steps)
	}
	var free []int
	for i := int(firstNode); i < len(p.steps); i++ {
		s := &p.steps[i]
		switch last := len(free) - 1; {
		case !s.givesNumbers():
		case s.op == opSelect && lastUse[s.b] == i: // it can patch b where it lies
			s.register, lastUse[s.b] = p.steps[s.b].register, 0
		case last >= 0:
			s.register, free = free[last], free[:last]
		default:
			s.register = p.registers
			p.registers++
		}
		for _, operand := range s.operands() {
			if used := &p.steps[*operand]; *operand >= firstNode && lastUse[*operand] == i && used.givesNumbers() {
				free, lastUse[*operand] = append(free, used.register), 0
			}
		}
	}
}

func (n *node) givesNumbers() bool { return n.op < opCompare }

func (n *node) cost() int {
	switch n.op {
	case opFunction:
		return n.function.cost
	case opLoad:
		return loadCost
	case opKernel, opSelect, opCompare:
		return 1
	}
	return 0
}
