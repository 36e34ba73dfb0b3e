package columns

import (
	"math"

	"github.com/umg/umg/lua/internal/columns/lanes"
)

// machine works out one chunk. It reads the world and changes nothing.
type machine struct {
	compiler    *Compiler
	loop        *loop
	program     *program
	sharing     bool // other machines are committing chunks of the table
	first, rows int  // of the chunk, in its table
	position    int  // of the table's first row in the group, from 0

	registers []register
	numbers   []lanes.Operand // by ref
	masks     []lanes.Mask    // by ref
	args      lanes.Args
	few       lanes.Few
	// Steps under one mask come in runs, so the last that was looked at is remembered.
	counted, listed ref
	count           int
	spare           lanes.Mask
}

// register is padded so that the starts of all of them do not compete for one cache set.
type register struct {
	lanes.Vector
	_ [lanes.Block]float64
}

// prepare readies the machine for the rows of a program's table.
func (m *machine) prepare(l *loop, p *program, position int) {
	m.compiler, m.loop, m.program, m.position = l.compiler, l, p, position
	if len(m.registers) < p.registers {
		m.registers = make([]register, p.registers)
	}
	if len(m.masks) < len(p.steps) {
		m.numbers, m.masks, m.rows = make([]lanes.Operand, len(p.steps)), make([]lanes.Mask, len(p.steps)), 0
	}
}

// run works out the chunk that starts at a row.
func (m *machine) run(first int) {
	rows := min(lanes.Rows, m.program.table.Len()-first)
	if m.first = first; m.rows != rows {
		m.rows, m.args.N = rows, rows
		m.masks[all].SetFirst(rows)
	}
	m.counted, m.count, m.listed = all, rows, all
	steps, masks := m.program.steps, m.masks
	for at := firstNode; int(at) < len(steps); at++ {
		s, out := &steps[at], &masks[at]
		a, b := &masks[s.a], &masks[s.b]
		switch s.op {
		case opKind:
		case opAnd:
			out.And(a, b)
		case opOr:
			out.Or(a, b)
		case opAndNot:
			out.AndNot(a, b)
		case opCompare:
			m.compare(s, out)
		default:
			m.numbers[at] = m.compute(s, at, &m.registers[s.register].Vector)
		}
	}
}

// A step works on a list of its rows if it has at most one in so many.
const cheapRarity, vectorRarity = 20, 4

func (m *machine) countOf(mask ref) int {
	if m.counted != mask {
		m.counted, m.count = mask, m.masks[mask].Count()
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
	kernel, args := lanes.Kernels[s.kernel], m.arguments(s, nil, out)
	if m.rare(s.mask, cheapRarity) {
		m.few.Compare(kernel, args)
		return
	}
	kernel(args)
	out.And(out, &m.masks[all])
}

func (m *machine) apply(s *step, kernel lanes.Kernel, rarity int, out *lanes.Vector) lanes.Operand {
	args := m.arguments(s, out, &m.masks[s.mask])
	if m.rare(s.mask, rarity) {
		return m.few.Run(kernel, args)
	}
	return kernel.Run(args)
}

func (m *machine) arguments(s *step, out *lanes.Vector, mask *lanes.Mask) *lanes.Args {
	args := &m.args
	args.Out, args.Mask, args.A, args.B, args.C = out, mask, m.numbers[s.a], m.numbers[s.b], m.numbers[s.c]
	return args
}

func (m *machine) compute(s *step, at ref, out *lanes.Vector) lanes.Operand {
	switch s.op {
	case opConstant:
		return lanes.Uniform(out, math.Float64frombits(s.bits))
	case opInput:
		return lanes.Uniform(out, s.input.number)
	case opColumn:
		return m.column(s, out)
	case opKernel:
		return m.apply(s, lanes.Kernels[s.kernel], cheapRarity, out)
	case opFunction:
		return m.apply(s, s.function.kernel, vectorRarity, out)
	case opSelect:
		return m.pick(s, out)
	case opLoad:
		return m.load(s, out, (*[loadedKinds]lanes.Mask)(m.masks[at+1:]))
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
	floats := view.Slice(m.first, m.first+m.rows, nil)
	if len(floats) == lanes.Rows {
		return lanes.Varying((*lanes.Vector)(floats))
	}
	copy(out[:], floats)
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
