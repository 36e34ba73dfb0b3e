package columns

import (
	"math"

	"github.com/umg/umg/lua/internal/columns/lanes"
)

// machine works out one chunk. It reads the world and changes nothing.
//
// No mask has a lane at or beyond rows. The numbers in such lanes, and in those outside a
// step's mask, are chance values, and so is all that a trapped row has made of them.
type machine struct {
	compiler *Compiler
	site     *site
	program  *program
	position int  // of the table's first row in the group, from 0
	parallel bool // other machines are committing chunks of the table

	chunk       int   // counts those that it has run
	first, rows int   // of the chunk, in its table
	trap        *trap // that took the row after those, if one did

	copies    []pendingCopy
	worldTrap trap // see [machine.trapForWorld]

	registers []register
	uniforms  []float64       // a block for each
	numbers   []lanes.Operand // by ref
	masks     []lanes.Mask    // by ref
	sorted    []sortedRows    // by load
	ids
	scanner
	draws
	recentTexts   [64]recentText
	recentAnswers [256]recentAnswer

	args     lanes.Args
	operands []lanes.Operand
	few      lanes.Few
	// Steps under one mask come in runs, so the last that was looked at is remembered.
	counted, listed ref
	count           int
}

// register is padded so that the starts of all of them do not compete for one cache set.
type register struct {
	lanes.Vector
	_ [lanes.Block]float64
}

var unusedOperand = lanes.Uniform(new(lanes.Vector), 0)

// prepare readies the machine for the rows of a program's table.
func (m *machine) prepare(s *site, p *program, position int) {
	m.compiler = s.loop.compiler
	m.site, m.program = s, p
	m.position = position
	if len(m.registers) < p.registers {
		m.registers = make([]register, p.registers)
	}
	if len(m.sorted) < p.loads {
		m.sorted = make([]sortedRows, p.loads)
	}
	if len(m.masks) < len(p.steps) {
		m.numbers = make([]lanes.Operand, len(p.steps))
		m.masks = make([]lanes.Mask, len(p.steps))
		m.numbers[none] = unusedOperand
	}
	m.setUniforms()
}

// setUniforms readies the constants and inputs, which hold for all the chunks of an entry.
func (m *machine) setUniforms() {
	p := m.program
	if size := int(p.firstVarying)*lanes.Block + lanes.Rows; len(m.uniforms) < size {
		m.uniforms = make([]float64, size)
	}
	for at := firstNode; at < p.firstVarying; at++ {
		var x float64
		switch s := &p.steps[at]; {
		case s.op == opConstant:
			x = math.Float64frombits(s.bits)
		case s.input.kind == kindObject:
			x = float64(s.index)
		default:
			x = s.input.number
		}
		m.numbers[at] = lanes.Uniform((*lanes.Vector)(m.uniforms[at*lanes.Block:]), x)
	}
}

// run works out so many rows, or as far as the first that is trapped.
func (m *machine) run(first, rows int) {
	m.chunk++
	m.first = first
	m.trap = nil
	m.setRows(rows)
	m.resetIDs()
	steps, masks := m.program.steps, m.masks
	for at := m.program.firstVarying; int(at) < len(steps) && m.rows > 0; at++ {
		s, out := &steps[at], &masks[at]
		a, b := &masks[s.a], &masks[s.b]
		switch s.op {
		case opAnd:
			out.And(a, b)
		case opOr:
			out.Or(a, b)
		case opAndNot:
			out.AndNot(a, b)
		case opKinds:
			m.sorted[steps[s.a].loadIndex].union(out, s.bits)
			out.And(out, &masks[all])
		case opCompare:
			m.compare(s, out)
		case opTrap:
			if !a.IsEmpty() {
				m.cut(a.Next(0), &m.program.traps[s.index], at)
			}
		case opCarried:
		case opScan:
			if at == m.program.firstScan {
				m.startScans()
			}
			m.scan(s.recurrence)
		default:
			m.numbers[at] = m.compute(s, &m.registers[s.register].Vector)
		}
	}
	m.trapForWorld()
}

func (m *machine) vector(r ref) *lanes.Vector {
	return &m.registers[m.program.steps[r].register].Vector
}

func (m *machine) setRows(rows int) {
	m.rows, m.args.N = rows, rows
	m.masks[all].SetFirst(rows)
	m.counted, m.listed = all, all
	m.count = rows
}

// cut ends the chunk before a lane, when the steps up to one have been run.
func (m *machine) cut(lane int, why *trap, upTo ref) {
	m.trap = why
	m.setRows(lane)
	for at := m.program.firstVarying; at < upTo; at++ {
		if !m.program.steps[at].givesNumbers() {
			m.masks[at].And(&m.masks[at], &m.masks[all])
		}
	}
}

// A step works on a list of its rows if it has at most one in so many.
const cheapRarity, vectorRarity = 20, 4

func (m *machine) countOf(mask ref) int {
	if mask == all {
		return m.rows
	}
	if m.counted != mask {
		m.counted = mask
		m.count = m.masks[mask].Count()
	}
	return m.count
}

// rare says whether a mask is so thin, and if it is, lists its rows in few.
func (m *machine) rare(mask ref, rarity int) bool {
	if mask == all || m.countOf(mask)*rarity > m.rows {
		return false
	}
	if m.listed != mask {
		m.listed = mask
		m.few.List(&m.masks[mask])
	}
	return true
}

func (m *machine) compare(s *step, out *lanes.Mask) {
	if m.countOf(s.mask) == 0 {
		*out = lanes.Mask{}
		return
	}
	kernel, args := lanes.Kernels[s.kernel], m.arguments(s, nil, out)
	switch {
	case args.IsUniform():
		*out = m.masks[maskIf(lanes.Holds(s.kernel, args.A.At(0), args.B.At(0), args.C.At(0)))]
	case m.rare(s.mask, cheapRarity):
		m.few.Compare(kernel, args)
	default:
		kernel(args)
		out.And(out, &m.masks[all])
	}
}

func (m *machine) apply(s *step, kernel lanes.Kernel, rarity int, out *lanes.Vector) lanes.Operand {
	if m.countOf(s.mask) == 0 {
		return unusedOperand
	}
	args := m.arguments(s, out, &m.masks[s.mask])
	if m.rare(s.mask, rarity) {
		return m.few.Run(kernel, args)
	}
	return kernel.Run(args)
}

func (m *machine) arguments(s *step, out *lanes.Vector, mask *lanes.Mask) *lanes.Args {
	args := &m.args
	args.Out, args.Mask = out, mask
	args.A, args.B, args.C = m.numbers[s.a], m.numbers[s.b], m.numbers[s.c]
	return args
}

func (m *machine) compute(s *step, out *lanes.Vector) lanes.Operand {
	switch s.op {
	case opColumn:
		return m.column(s, out)
	case opKernel:
		return m.apply(s, lanes.Kernels[s.kernel], cheapRarity, out)
	case opFunction:
		return m.apply(s, s.function.kernel, vectorRarity, out)
	case opSelect:
		return m.pick(s, out)
	case opLoad:
		return m.load(s, out)
	case opDraw:
		return m.draw(s, out)
	case opPosition:
		for lane := range m.rows {
			out[lane] = float64(m.position + m.first + lane + 1)
		}
	case opSelf:
		for lane, e := range m.program.table.Entities()[m.first:][:m.rows] {
			out[lane] = float64(int64(e))
		}
	}
	return lanes.Varying(out)
}

// column reads in place if it can, and leaves a constant column as it is.
func (m *machine) column(s *step, out *lanes.Vector) lanes.Operand {
	view := s.column.View()
	if x, constant := view.Constant(); constant {
		return lanes.Uniform(out, x)
	}
	if m.first+lanes.Rows <= m.program.table.Len() {
		return lanes.Varying((*lanes.Vector)(view.Slice(m.first, m.first+lanes.Rows, nil)))
	}
	copy(out[:], view.Slice(m.first, m.first+m.rows, nil))
	return lanes.Varying(out)
}

// pick changes as little of b as it can, and keeps a uniform operand uniform if all rows agree.
func (m *machine) pick(s *step, out *lanes.Vector) lanes.Operand {
	args := m.arguments(s, out, &m.masks[s.mask])
	inPlace, chosen := args.B.IsIn(out), m.countOf(s.mask)
	switch {
	case chosen == 0 && inPlace:
		return args.B
	case chosen == 0:
		args.A = args.B
		return lanes.Kernels[lanes.Copy].Run(args)
	case chosen == m.rows:
		args.B = args.A
		return lanes.Kernels[lanes.Copy].Run(args)
	}
	rare := m.rare(s.mask, cheapRarity)
	if inPlace && args.B.IsUniform() || rare && !inPlace {
		args.B.CopyTo(out[:m.rows])
		args.B = lanes.Varying(out)
	}
	if rare {
		m.few.Patch(out, args.A)
	} else {
		lanes.Kernels[lanes.Select](args)
	}
	return lanes.Varying(out)
}
