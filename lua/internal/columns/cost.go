package columns

import (
	"slices"

	"github.com/umg/umg/lua/internal/columns/lanes"
)

// cost is a time in picoseconds, estimated for a desktop processor with AVX2. Costs decide
// whether compiled code runs and what it is billed, and never a result.
type cost int64

const (
	nanosecond  cost = 1000
	microsecond      = 1000 * nanosecond

	costPerInstruction = 3 * nanosecond // of the budget
)

// What the interpreter takes. These err low, so that compiled code has to win clearly.
const (
	interpretedStep     = 20 * nanosecond // to the next member
	interpretedOperator = 1200
	interpretedField    = 2 * nanosecond
	interpretedText     = 8 * nanosecond // a component that is not a number
	interpretedCall     = 5 * nanosecond
)

// What compiled code takes for each row.
const (
	kernelCost   = 130
	divideCost   = 400
	trigCost     = 1500
	scalarCost   = 12 * nanosecond // a math function with no kernel
	textCost     = 2500            // a column that is not floats
	loadCost     = 12 * nanosecond
	drawCost     = 3 * nanosecond
	sumCost      = 1 * nanosecond
	scanNodeCost = 2 * nanosecond
)

// What it takes however many rows there are.
const (
	offerCost = 150 * nanosecond
	// A trapped row is new to the caches, where in an interpreted loop it would have been fetched ahead.
	trapCost  = 500 * nanosecond
	tableCost = 2 * nanosecond
	guardCost = 10 * nanosecond
	chunkCost = 40 * nanosecond
	stepCost  = 8 * nanosecond

	buildPerNode = 1 * microsecond
	// Building is billed for less, so that it cannot exhaust a small budget by itself.
	billedPerNode = 30 * nanosecond
)

// price is what a program costs to run, and what it saves.
type price struct {
	entry, chunk cost
	// rates are for the rows of masks; the first is for all.
	rates []rate

	worstRow       cost // compiled, for a row that is in every mask
	interpretedRow cost // the least that the interpreter can take
}

// rate is what each row in a mask costs, one way and the other.
type rate struct {
	rows                  ref
	interpreted, compiled cost
}

func (p *price) rateOf(rows ref) *rate {
	at := slices.IndexFunc(p.rates, func(r rate) bool { return r.rows == rows })
	if at < 0 {
		at = len(p.rates)
		p.rates = append(p.rates, rate{rows: rows})
	}
	return &p.rates[at]
}

// spend notes what the interpreter would take for each active row.
func (b *builder) spend(amount cost) { b.price.rateOf(b.active).interpreted += amount }

// setPrice adds the compiled side to the price of a program that has its steps.
func (p *program) setPrice() {
	price := &p.price
	price.entry = offerCost + guardCost*cost(len(p.guards)+len(p.assumptions))
	price.chunk = chunkCost + stepCost*cost(len(p.steps[p.firstVarying:])+len(p.stores))
	price.worstRow = kernelCost
	for i := range p.steps {
		s := &p.steps[i]
		rows, each := s.rowCost()
		if s.op != opScan && s.a != none && max(s.a, s.b, s.c) < p.firstVarying && s.op != opSelect {
			each = 0 // it is worked out once for the chunk
		}
		price.rateOf(rows).compiled += each
		price.worstRow += each
		if s.op == opTrap {
			p.traps[s.index].rowCost = price.worstRow
		}
	}
	every := price.rateOf(all)
	every.compiled += kernelCost * cost(len(p.stores))
	price.interpretedRow = every.interpreted
}

// rowCost returns the rows that a step works on, and its cost for each.
func (s *step) rowCost() (rows ref, each cost) {
	switch s.op {
	case opKernel, opSelect, opCompare:
		if s.kernel == lanes.Divide || s.kernel == lanes.Sqrt {
			return all, divideCost
		}
		return all, kernelCost
	case opPosition, opSelf:
		return all, divideCost
	case opFunction:
		return s.mask, s.function.cost
	case opDraw:
		return s.mask, drawCost
	case opLoad:
		if s.load.question == askColumn {
			return s.mask, textCost
		}
		return s.mask, loadCost
	case opScan:
		return s.recurrence.rowCost()
	}
	return all, 0
}

func (r *recurrence) rowCost() (rows ref, each cost) {
	each = scanNodeCost * cost(len(r.code)+len(r.outside))
	switch {
	case r.form == formSum:
		return all, sumCost * cost(len(r.terms))
	case r.form == formCopy:
		return all, kernelCost
	case r.bound != none: // few rows improve on the best so far
		return all, sumCost + each/8
	}
	return r.gate, each
}

// tally returns the cost of a chunk that is about to be committed, and the interpreter's for
// the same rows. It counts only those rows, whose masks hold no chance values.
func (m *machine) tally() (spent, saved cost) {
	price := &m.program.price
	spent = price.chunk
	for _, r := range price.rates {
		rows := cost(m.masks[r.rows].Count())
		spent += rows * r.compiled
		saved += rows * r.interpreted
	}
	return spent, saved
}
