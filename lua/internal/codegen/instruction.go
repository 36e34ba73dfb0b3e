package codegen

import lua "github.com/yuin/gopher-lua"

// An Instruction is one word of gopher-lua bytecode: 6 bits of opcode, 8 of A,
// then 9 each of C and B, or 18 of Bx.
type Instruction uint32

const (
	constantBit = 1 << 8 // in B or C: a constant's index and not a register
	maxBC       = 1<<9 - 1
	maxBx       = 1<<18 - 1
	maxJump     = maxBx >> 1
)

func abc(opcode, a, b, c int) uint32 { return uint32(opcode<<26 | a<<18 | c<<9 | b) }

func abx(opcode, a, bx int) uint32 { return uint32(opcode<<26 | a<<18 | bx) }

// Opcode is one of the lua.OP_ constants.
func (i Instruction) Opcode() int { return int(i >> 26) }

// A is the register that the instruction writes or calls.
func (i Instruction) A() int { return int(i >> 18 & 0xff) }

// Operands decodes B and C, each a register or one of proto's constants.
func (i Instruction) Operands(proto *lua.FunctionProto) (b, c Operand) {
	decode := func(field int) Operand {
		if field&constantBit != 0 {
			return Operand{Constant: proto.Constants[field&^constantBit]}
		}
		return Operand{Register: field}
	}
	return decode(int(i & maxBC)), decode(int(i >> 9 & maxBC))
}

// cost is what an instruction is billed, in proportion to its usual time.
func cost(opcode int) int {
	switch opcode {
	case lua.OP_NEWTABLE, lua.OP_SETTABLE:
		return 16
	case lua.OP_CLOSURE:
		return 8
	case lua.OP_CALL, lua.OP_TAILCALL:
		return 4
	}
	return 1
}
