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
	spare     lanes.Mask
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
			lanes.Kernels[s.kernel](m.arguments(s, nil, out))
			out.And(out, &masks[all])
		default:
			m.numbers[at] = m.compute(s, at, &m.registers[s.register].Vector)
		}
	}
}

func (m *machine) arguments(s *step, out *lanes.Vector, mask *lanes.Mask) *lanes.Args {
	args := &m.args
	args.Out, args.Mask, args.A, args.B, args.C = out, mask, m.numbers[s.a], m.numbers[s.b], m.numbers[s.c]
	return args
}

func (m *machine) compute(s *step, at ref, out *lanes.Vector) lanes.Operand {
	mask := &m.masks[s.mask]
	switch s.op {
	case opConstant:
		return lanes.Uniform(out, math.Float64frombits(s.bits))
	case opInput:
		return lanes.Uniform(out, s.input.number)
	case opColumn:
		return m.column(s, out)
	case opKernel:
		return lanes.Kernels[s.kernel].Run(m.arguments(s, out, mask))
	case opFunction:
		return s.function.kernel.Run(m.arguments(s, out, mask))
	case opSelect:
		return m.pick(m.arguments(s, out, mask))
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

// pick only copies when all rows agree, which keeps a uniform operand uniform.
func (m *machine) pick(args *lanes.Args) lanes.Operand {
	switch *args.Mask {
	case m.masks[none]:
		args.A = args.B
	case m.masks[all]:
		args.B = args.A
	default:
		lanes.Kernels[lanes.Select](args)
		return lanes.Varying(args.Out)
	}
	return lanes.Kernels[lanes.Copy].Run(args)
}
