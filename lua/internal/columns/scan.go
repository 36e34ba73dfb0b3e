package columns

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/umg/umg/lua/internal/columns/lanes"
)

// scanner is the part of a machine that works out recurrences.
type scanner struct {
	// initial and last are the carried variables, before the chunk and after the rows that were scanned.
	initial, last []float64
	scanned       []int

	slots []float64 // a mask's is 0 or 1
	kinds []kind    // by the slot of a load

	// fractions are the chunk's random numbers so far, from a copy of the generator.
	fractions []float64
	generator rand.PCG
}

// startScans reads the carried variables for a chunk.
func (m *machine) startScans() {
	p := m.program
	m.initial = m.initial[:0]
	for _, in := range p.carried {
		_, x := m.encode(*in.slot)
		m.initial = append(m.initial, x)
	}
	if p.generator != nil {
		m.initial = append(m.initial, 0)
		m.fractions = m.fractions[:0]
		m.generator = *p.generator()
	}
	m.last = append(m.last[:0], m.initial...)
	m.scanned = slices.Grow(m.scanned[:0], len(m.last))[:len(m.last)]
}

// final returns what the chunk's rows leave in a carried variable.
func (m *machine) final(index int) float64 {
	if m.rows < m.scanned[index] { // a trap has cut the chunk short since
		return m.numbers[m.program.states[index]].At(m.rows)
	}
	return m.last[index]
}

// scan fills the vectors of a recurrence's variables with what each row finds in them.
func (m *machine) scan(r *recurrence) {
	for _, s := range r.states {
		m.scanned[s.index] = m.rows
		m.numbers[s.node] = lanes.Varying(m.vector(s.node))
	}
	only := r.states[0]
	out, x := m.vector(only.node), &m.last[only.index]
	switch r.form {
	case formCopy:
		next := m.numbers[r.terms[0]]
		out[0] = *x
		next.CopyTo(out[1:m.rows])
		*x = next.At(m.rows - 1)
	case formSum:
		m.operands = m.operands[:0]
		for _, term := range r.terms {
			m.operands = append(m.operands, m.numbers[term])
		}
		*x = lanes.RunningSum(out[:m.rows], *x, m.operands)
	default:
		m.scanRows(r)
	}
}

func (m *machine) scanRows(r *recurrence) {
	size := int(firstNode) + len(r.states) + len(r.outside) + len(r.code)
	if len(m.slots) < size {
		m.slots, m.kinds = make([]float64, size), make([]kind, size)
	}
	m.slots[none], m.slots[all] = 0, 1
	for from := 0; from < m.rows; {
		lane := m.nextChange(r, from)
		for i, s := range r.states {
			x := m.last[s.index]
			m.slots[int(firstNode)+i] = x
			out := m.vector(s.node)[from:min(lane+1, m.rows)]
			for k := range out {
				out[k] = x
			}
		}
		if lane >= m.rows {
			return
		}
		m.scanRow(r, lane)
		for _, s := range r.states {
			m.last[s.index] = m.slots[s.next]
		}
		from = lane + 1
	}
}

// nextChange returns the first lane from one on that may change a recurrence's variables.
func (m *machine) nextChange(r *recurrence, lane int) int {
	gate := &m.masks[r.gate]
	if r.bound == none {
		return gate.Next(lane)
	}
	bound, direction := m.numbers[r.bound], r.direction
	best := direction * m.last[r.states[0].index]
	for rows := m.rows; lane < rows; lane++ {
		if !(direction*bound.At(lane) > best) && gate.Has(lane) {
			break
		}
	}
	return lane
}

// scanRow runs a recurrence's code for one row, whose states are in their slots.
func (m *machine) scanRow(r *recurrence, lane int) {
	slots, at := m.slots, int(firstNode)+len(r.states)
	for _, o := range r.outside {
		if o.isMask {
			slots[at] = bit(m.masks[o.node].Has(lane))
		} else {
			slots[at] = m.numbers[o.node].At(lane)
		}
		at++
	}
	for i := range r.code {
		n := &r.code[i]
		a, b := slots[n.a], slots[n.b]
		switch n.op {
		case opKernel:
			a = lanes.Scalar(n.kernel, a, b)
		case opCompare:
			a = bit(lanes.Holds(n.kernel, a, b, slots[n.c]))
		case opSelect:
			if slots[n.mask] == 0 {
				a = b
			}
		case opAnd:
			a *= b
		case opOr:
			a = bit(a+b != 0)
		case opAndNot:
			a = bit(a > b)
		case opKinds:
			a = bit(n.bits>>m.kinds[n.a]&1 != 0)
		default:
			a, m.kinds[at] = m.scanCostly(n, a, b)
		}
		slots[at] = a
		at++
	}
}

// scanCostly does a node that is skipped for a row outside its mask. It is stale loads and
// the like that make a row go wrong here, and the same node as a vector then traps that row.
func (m *machine) scanCostly(n *node, a, b float64) (float64, kind) {
	switch {
	case m.slots[n.mask] == 0:
		return 0, loadedKinds
	case n.op == opFunction:
		return n.function.scalar(a, b), kindNumber
	case n.op == opDraw:
		return m.fraction(a), kindNumber
	}
	answer := m.recall(&n.load, a, b)
	return answer.number, answer.kind
}

func bit(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// fraction returns the chunk's random number at an index, as math.random() would give it.
func (m *machine) fraction(index float64) float64 {
	if !(index >= 0 && index < float64(maxNodes*lanes.Rows)) { // the chance value of a trapped row
		return 0
	}
	for len(m.fractions) <= int(index) {
		m.fractions = append(m.fractions, float64(m.generator.Uint64()>>11)/(1<<53))
	}
	return m.fractions[int(index)]
}

func (m *machine) draw(s *step, out *lanes.Vector) lanes.Operand {
	indexes := m.numbers[s.a]
	for lane := range m.masks[s.mask].Each {
		out[lane] = m.fraction(indexes.At(lane))
	}
	return lanes.Varying(out)
}

// commitCarried writes the carried variables back, and moves the generator on.
func (m *machine) commitCarried() {
	p := m.program
	for i, in := range p.carried {
		if x := m.final(i); math.Float64bits(x) != math.Float64bits(m.initial[i]) {
			*in.slot = m.decode(in.kind, x)
		}
	}
	if p.generator == nil {
		return
	}
	generator, drawn := p.generator(), int(m.final(len(p.carried)))
	if drawn == len(m.fractions) {
		*generator = m.generator
		return
	}
	for range drawn {
		generator.Uint64()
	}
}
