package columns

import (
	"math"
	"slices"

	"github.com/umg/umg/lua/internal/columns/lanes"
)

// scanner is the part of a machine that works out recurrences.
type scanner struct {
	// initial and last are the carried variables, before the chunk and after the rows that were scanned.
	initial, last []float64
	scanned       []int

	slots   []float64
	kinds   []kind // by the slot of a load
	bound   []boundState
	varying []boundOperand
}

// startScans reads the carried variables, once the chunk before has left them.
func (m *machine) startScans() {
	p := m.program
	if m.parallel {
		m.compiler.parallel.await(m.first)
	}
	m.initial = m.initial[:0]
	for _, in := range p.carried {
		_, x := m.encode(*in.slot)
		m.initial = append(m.initial, x)
	}
	if p.generator != nil {
		m.initial = append(m.initial, 0)
		m.startDraws(p.generator())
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
	lane := m.firstChange(r)
	if lane >= m.rows {
		for _, s := range r.states {
			m.numbers[s.node] = lanes.Uniform(m.vector(s.node), m.last[s.index])
		}
		return
	}
	m.bindSlots(r)
	for filled := 0; filled < m.rows; lane = m.nextChange(r, filled) {
		for _, s := range m.bound {
			lanes.Fill(s.vector[filled:min(lane, m.rows)], *s.last)
		}
		filled = lane
		if lane < m.rows {
			filled = m.runCode(r, lane)
		}
	}
}

// boundState is a state of the recurrence at hand, with its places in the machine.
type boundState struct {
	vector     *lanes.Vector
	last       *float64
	slot, next *float64
}

// boundOperand is an outside node of it that differs from row to row.
type boundOperand struct {
	slot    *float64
	numbers lanes.Operand
	mask    *lanes.Mask // nil if it is numbers
}

func (m *machine) bindSlots(r *recurrence) {
	size := int(firstNode) + len(r.states) + len(r.outside) + len(r.code)
	if len(m.slots) < size {
		m.slots, m.kinds = make([]float64, size), make([]kind, size)
	}
	m.slots[none], m.slots[all] = 0, 1
	m.bound, m.varying = m.bound[:0], m.varying[:0]
	for i, s := range r.states {
		m.bound = append(m.bound, boundState{m.vector(s.node), &m.last[s.index], &m.slots[int(firstNode)+i], &m.slots[s.next]})
	}
	for i, o := range r.outside {
		switch slot := &m.slots[int(firstNode)+len(r.states)+i]; {
		case o.isMask:
			m.varying = append(m.varying, boundOperand{slot: slot, mask: &m.masks[o.node]})
		case m.numbers[o.node].IsUniform():
			*slot = m.numbers[o.node].At(0)
		default:
			m.varying = append(m.varying, boundOperand{slot: slot, numbers: m.numbers[o.node]})
		}
	}
}

// firstChange is nextChange for lane 0. It tests all the lanes at once, as most chunks have none.
func (m *machine) firstChange(r *recurrence) int {
	if r.bound == none {
		return m.nextChange(r, 0)
	}
	only, args := r.states[0], &m.args
	args.A, args.B = lanes.Uniform(m.vector(only.node), m.last[only.index]), m.numbers[r.bound]
	if r.direction < 0 {
		args.A, args.B = args.B, args.A
	}
	worse := &m.masks[only.node] // which a step that gives numbers has no other use for
	args.Mask = worse
	lanes.Kernels[lanes.Less](args)
	worse.AndNot(&m.masks[r.gate], worse)
	return worse.Next(0)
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

// runCode works out the row in a lane, and those after it if none can be passed over. It
// returns the first lane that it has not done.
func (m *machine) runCode(r *recurrence, lane int) int {
	end := lane + 1
	if r.gate == all && r.bound == none {
		end = m.rows
	}
	for ; lane < end; lane++ {
		for i := range m.bound {
			s := &m.bound[i]
			*s.slot = *s.last
			s.vector[lane] = *s.last
		}
		for i := range m.varying {
			if o := &m.varying[i]; o.mask != nil {
				*o.slot = bit(o.mask.Has(lane))
			} else {
				*o.slot = o.numbers.At(lane)
			}
		}
		for code := r.code; len(code) > 0; {
			code = m.runPlain(code)
			if len(code) > 0 {
				m.runCostly(&code[0], lane)
				code = code[1:]
			}
		}
		for i := range m.bound {
			*m.bound[i].last = *m.bound[i].next
		}
	}
	return end
}

// runPlain does the instructions that need no call, which keeps its state in registers, and
// returns the code from the first that does.
func (m *machine) runPlain(code []instruction) []instruction {
	slots := m.slots
	for i := range code {
		in := &code[i]
		a, b := slots[in.a], slots[in.b]
		switch in.op {
		case scalarAdd:
			a += b
		case scalarSubtract:
			a -= b
		case scalarMultiply:
			a = float64(a * b)
		case scalarLess:
			a = bit(a < b)
		case scalarLessOrEqual:
			a = bit(a <= b)
		case scalarOr:
			a = bit(a+b != 0)
		case scalarSelect:
			a = [2]float64{b, a}[int(slots[in.mask])&1]
		case scalarDraw:
			if !(a >= 0 && a < float64(len(m.fractions))) {
				return code[i:]
			}
			a = m.fractions[int(a)]
		default:
			return code[i:]
		}
		slots[in.out] = a
	}
	return nil
}

// runCostly does any other instruction. A load that is stale gives a wrong value here, and
// the same node as a vector then traps that row.
func (m *machine) runCostly(in *instruction, lane int) {
	n, out := in.node, &m.slots[in.out]
	a, b := m.slots[in.a], m.slots[in.b]
	switch {
	case n.op == opKernel:
		*out = lanes.Scalar(n.kernel, a, b)
	case n.op == opCompare:
		*out = bit(lanes.Holds(n.kernel, a, b, m.slots[n.c]))
	case n.op == opKinds:
		*out = bit(n.bits>>m.kinds[in.a]&1 != 0)
	case n.op == opSelf:
		*out = float64(m.program.table.Entities()[m.first+lane])
	case m.slots[in.mask] == 0:
		m.kinds[in.out] = loadedKinds // which is none of them
	case n.op == opFunction:
		*out = n.function.scalar(a, b)
	case n.op == opDraw:
		*out = m.fraction(a)
	default:
		got := m.recall(&n.load, a, b)
		*out, m.kinds[in.out] = got.number, got.kind
	}
}

func bit(holds bool) float64 {
	var n int
	if holds {
		n = 1
	}
	return float64(n)
}

// commitCarried writes the carried variables back, and moves the generator on.
func (m *machine) commitCarried() {
	p := m.program
	for i, in := range p.carried {
		if x := m.final(i); math.Float64bits(x) != math.Float64bits(m.initial[i]) {
			*in.slot = m.decode(in.kind, x)
		}
	}
	if p.generator != nil {
		m.advance(p.generator(), int(m.final(len(p.carried))))
	}
}
