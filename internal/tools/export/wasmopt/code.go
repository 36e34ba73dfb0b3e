package wasmopt

import (
	"encoding/binary"
	"slices"
)

// opcode has any prefix in its upper byte.
type opcode uint16

const (
	unreachable  opcode = 0x00
	nop          opcode = 0x01
	block        opcode = 0x02
	loop         opcode = 0x03
	ifThen       opcode = 0x04
	orElse       opcode = 0x05
	end          opcode = 0x0b
	br           opcode = 0x0c
	brIf         opcode = 0x0d
	brTable      opcode = 0x0e
	ret          opcode = 0x0f
	call         opcode = 0x10
	callIndirect opcode = 0x11
	drop         opcode = 0x1a
	choose       opcode = 0x1b
	localGet     opcode = 0x20
	localSet     opcode = 0x21
	localTee     opcode = 0x22
	globalGet    opcode = 0x23
	globalSet    opcode = 0x24
	i32Load      opcode = 0x28 // the first load
	i64Load      opcode = 0x29
	f32Load      opcode = 0x2a
	f64Load      opcode = 0x2b
	i64Load8     opcode = 0x31
	i64Load32    opcode = 0x35 // the last load
	i32Store     opcode = 0x36 // the first store
	i64Store     opcode = 0x37
	f32Store     opcode = 0x38
	f64Store     opcode = 0x39
	i64Store8    opcode = 0x3c
	i64Store32   opcode = 0x3e // the last store
	memorySize   opcode = 0x3f
	memoryGrow   opcode = 0x40
	i32Const     opcode = 0x41
	i64Const     opcode = 0x42
	f32Const     opcode = 0x43
	f64Const     opcode = 0x44
	i32Eqz       opcode = 0x45 // the first arithmetic
	i64Eqz       opcode = 0x50
	i32Add       opcode = 0x6a
	i32Sub       opcode = 0x6b
	i64Add       opcode = 0x7c
	f32Min       opcode = 0x96
	f32Max       opcode = 0x97
	f64Min       opcode = 0xa4
	f64Max       opcode = 0xa5
	wrap         opcode = 0xa7 // the first conversion
	extend       opcode = 0xad
	i64Extend32  opcode = 0xc4 // the last conversion
	truncFirst   opcode = 0xfc00
	truncLast    opcode = 0xfc07
	memoryCopy   opcode = 0xfc0a
	memoryFill   opcode = 0xfc0b
	v128Load     opcode = 0xfd00
	v128Store    opcode = 0xfd0b

	// jump is not WebAssembly's: it goes to the node that its arg numbers.
	jump opcode = 0xffff
	// unwindIf is not either: if a call's result says so, it leaves the function for another goroutine.
	unwindIf opcode = 0xfffe
)

// Go's calling convention: the parameter says where to resume, and a local copies the stack pointer.
const (
	pcLocal  = 0
	spLocal  = 1
	spGlobal = 0
)

const (
	voidType = 0x40
	i32Type  = 0x7f
)

func (op opcode) loads() bool  { return i32Load <= op && op <= i64Load32 || op == v128Load }
func (op opcode) stores() bool { return i32Store <= op && op <= i64Store32 || op == v128Store }
func (op opcode) opens() bool  { return block <= op && op <= ifThen }

// instruction has in arg an index, a depth, a constant's bits or an offset.
type instruction struct {
	op  opcode
	arg int64
	// depths are a jump table's, with the default last.
	depths []int64
}

// anyArg matches every arg.
const anyArg = -1 << 63

func startsWith(code, pattern []instruction) bool {
	return len(code) >= len(pattern) && slices.EqualFunc(code[:len(pattern)], pattern, func(in, want instruction) bool {
		return in.op == want.op && (want.arg == anyArg || in.arg == want.arg)
	})
}

func endsWith(code, pattern []instruction) bool {
	return startsWith(code[max(len(code)-len(pattern), 0):], pattern)
}

type localRun struct {
	count int64
	kind  byte
}

type function struct {
	locals []localRun
	code   []instruction
}

// decode knows the instructions that Go writes.
func decode(body []byte) (f *function, ok bool) {
	f = &function{}
	r := &reader{rest: body}
	for n := r.unsigned(); n > 0 && r.more(); n-- {
		f.locals = append(f.locals, localRun{r.unsigned(), r.byte()})
	}
	for r.more() {
		f.code = append(f.code, r.instruction())
	}
	return f, !r.failed
}

// expect fails unless these bytes come next.
func (r *reader) expect(bytes string) {
	r.failed = string(r.take(int64(len(bytes)))) != bytes || r.failed
}

// fixedBytes follow an opcode and any arg. They name the only memory or table, or a block with no result.
func fixedBytes(op opcode) string {
	switch op {
	case block, loop, ifThen:
		return string(rune(voidType))
	case callIndirect, memorySize, memoryGrow, memoryFill:
		return "\x00"
	case memoryCopy:
		return "\x00\x00"
	}
	return ""
}

func (op opcode) hasIndex() bool {
	return op == br || op == brIf || op == call || op == callIndirect || localGet <= op && op <= globalSet
}

func (op opcode) isKnown() bool {
	return op <= orElse || end <= op && op <= callIndirect || op == drop || op == choose || localGet <= op && op <= globalSet ||
		i32Load <= op && op <= i64Extend32 || truncFirst <= op && op <= truncLast || op == memoryCopy || op == memoryFill
}

// floatSize is how many bytes a constant has.
func (op opcode) floatSize() int64 { return 4 << (op - f32Const) }

func (r *reader) instruction() instruction {
	op := opcode(r.byte())
	if op == truncFirst>>8 {
		op = op<<8 | opcode(r.byte())
	}
	in := instruction{op: op}
	switch {
	case !op.isKnown():
		r.failed = true
	case op.hasIndex():
		in.arg = r.unsigned()
	case op.loads() || op.stores():
		r.unsigned() // the alignment, which is only a hint
		in.arg = r.unsigned()
	case op == i32Const || op == i64Const:
		in.arg = r.signed()
	case op == f32Const || op == f64Const:
		var bits [8]byte
		copy(bits[:], r.take(op.floatSize()))
		in.arg = int64(binary.LittleEndian.Uint64(bits[:]))
	case op == brTable:
		for n := r.unsigned(); n >= 0 && r.more(); n-- {
			in.depths = append(in.depths, r.unsigned())
		}
	}
	r.expect(fixedBytes(op))
	return in
}

func (f *function) encode() []byte {
	out := binary.AppendUvarint(nil, uint64(len(f.locals)))
	for _, run := range f.locals {
		out = append(binary.AppendUvarint(out, uint64(run.count)), run.kind)
	}
	for _, in := range f.code {
		out = in.append(out)
	}
	return out
}

func (in instruction) append(out []byte) []byte {
	op := in.op
	if op > 0xff {
		out = append(out, byte(op>>8))
	}
	out = append(out, byte(op))
	switch {
	case op.hasIndex():
		out = binary.AppendUvarint(out, uint64(in.arg))
	case op.loads() || op.stores():
		out = binary.AppendUvarint(append(out, 0), uint64(in.arg))
	case op == i32Const || op == i64Const:
		out = appendSigned(out, in.arg)
	case op == f32Const || op == f64Const:
		out = append(out, binary.LittleEndian.AppendUint64(nil, uint64(in.arg))[:op.floatSize()]...)
	case op == brTable:
		out = binary.AppendUvarint(out, uint64(len(in.depths)-1))
		for _, depth := range in.depths {
			out = binary.AppendUvarint(out, uint64(depth))
		}
	}
	return append(out, fixedBytes(op)...)
}

// arity is how many values an instruction takes and gives. It is not ok for one that branches or calls.
func (op opcode) arity() (takes, gives int, ok bool) {
	const firstCount, lastCount = 0x67, 0x69 // i32.clz to i32.popcnt, and the i64 ones 18 later
	const firstUnary, lastUnary = 0x8b, 0x91 // f32.abs to f32.sqrt, and the f64 ones 14 later
	switch {
	case op == localGet || op == globalGet || i32Const <= op && op <= f64Const:
		return 0, 1, true
	case op == localSet || op == globalSet || op == drop:
		return 1, 0, true
	case op.stores():
		return 2, 0, true
	case op == choose:
		return 3, 1, true
	case op.loads(), op == localTee, op == i32Eqz, op == i64Eqz, wrap <= op && op <= i64Extend32, truncFirst <= op && op <= truncLast,
		firstCount <= op && op <= lastCount, firstCount+18 <= op && op <= lastCount+18,
		firstUnary <= op && op <= lastUnary, firstUnary+14 <= op && op <= lastUnary+14:
		return 1, 1, true
	case i32Eqz < op && op < wrap:
		return 2, 1, true
	}
	return 0, 0, false
}
