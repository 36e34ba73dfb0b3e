package columns

import (
	"math/rand/v2"

	"github.com/umg/umg/engine/ecs"
)

// program is a body compiled for one archetype and one set of assumptions.
type program struct {
	table *ecs.Table
	size  int // of the work of building it, in nodes
	price price

	guards         []guard
	assumptions    []func() bool
	derived        []*input // that are arithmetic on others
	texts, objects []*input // that its steps use
	usesInterned   bool
	carried        []*input
	generator      func() *rand.PCG // nil if it draws no random numbers

	steps        []step
	firstVarying ref // the steps before it are constants and inputs, which need no register
	registers    int
	loads        int
	firstScan    ref // or none

	// What comes out of a chunk.
	traps    []trap
	stores   []store
	deletes  ref
	changing ref // the rows that write or delete
	// states has the opCarried of each carried variable, and then that of the count of draws.
	states []ref
}

// step is a node that is needed, with the register that its numbers go to.
type step struct {
	node
	register   int
	loadIndex  int         // of an opLoad, among those
	recurrence *recurrence // of an opScan
}

// trap is a reason to leave some rows to the interpreter.
type trap struct {
	obstacle
	rows    ref
	likely  bool        // it is no error, so it is worth finding early
	learn   func() bool // see [builder.rebuildAt]
	rowCost cost        // of the steps before it
}

// store is what a chunk writes to a column.
type store struct {
	field  *ecs.Field
	column *ecs.Column
	rows   ref
	// numbers are floats for every row, changed or not, or else the ids of texts.
	numbers ref
}

// results returns the places where the program refers to what a commit needs.
func (p *program) results() []*ref {
	results := []*ref{&p.deletes, &p.changing}
	for i := range p.stores {
		results = append(results, &p.stores[i].numbers, &p.stores[i].rows)
	}
	for i := range p.states {
		results = append(results, &p.states[i])
	}
	return results
}

// finish turns what the body has left into steps.
func (b *builder) finish() *program {
	p, g := b.program, &b.graph
	b.active = all
	var recurrences []*recurrence
	if whole := b.trapOver(all); whole != nil {
		p.traps = []trap{*whole}
		p.generator = nil
	} else {
		b.finishStores()
		p.deletes, p.changing = b.deleted.rows, b.changes.rows
		p.dropCoveredTraps(g)
		recurrences = b.findRecurrences()
	}
	s := newScheduler(p, g, recurrences)
	uses := s.countUses()
	fuse(g.nodes, uses)
	s.schedule(uses)
	p.allocate()
	p.setPrice()
	return p
}
