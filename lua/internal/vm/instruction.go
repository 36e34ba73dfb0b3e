package vm

import "unsafe"

// An Instruction carries its own constant and inline cache, so the loop needs
// nothing but a pointer to it.
type Instruction struct {
	Op Op
	// misses counts the reads of a name that rows do not have, and wraps round.
	misses uint8
	// A, B and C are registers, as made by Register, unless an Op says otherwise.
	A, B, C uint16
	// D is a jump, as made by Distance, or a count.
	//
	// An instruction that has a name in K keeps its cache here: the name is in slot C
	// of the shape whose id is D, and has the number name in rows whose tag is view.
	D    int32
	view int16
	name uint16
	K    Value
}

const instructionSize = int(unsafe.Sizeof(Instruction{}))

// MaxRegisters is the most that one function can have.
const MaxRegisters = 4000

// Register returns the operand for register n: its offset in bytes.
func Register(n int) uint16 { return uint16(n * valueSize) }

// Distance returns the D of a jump from one instruction to another.
func Distance(from, to int) int32 { return int32((to - from - 1) * instructionSize) }

// Named returns an instruction that has a name in K, with its cache empty.
func Named(op Op, a, b uint16, name Value) Instruction {
	tag := tagEntity // a variable, as a constant may not be cut short
	return Instruction{Op: op, A: a, B: b, D: -1, view: int16(tag), K: name}
}

// CanBeName says whether a key is one for the instructions that cache.
func (v Value) CanBeName() bool { return v.IsString() && v.textLength() <= shortString }

// Operand returns t as the K of an OpNewRecord.
func (t *Template) Operand() Value { return Value{bits: tagNil, ref: unsafe.Pointer(t)} }

func (i *Instruction) next() *Instruction {
	return (*Instruction)(unsafe.Add(unsafe.Pointer(i), instructionSize))
}

func (i *Instruction) previous() *Instruction {
	return (*Instruction)(unsafe.Add(unsafe.Pointer(i), -instructionSize))
}

// jump returns the instruction before the target, as the loop steps before it acts.
func (i *Instruction) jump() *Instruction { return (*Instruction)(unsafe.Add(unsafe.Pointer(i), i.D)) }

// Counts of values that are not fixed. Such values reach to the thread's top.
const (
	// All is a number of results: as many as there are.
	All = -1
	// Open is a B that stands for the values up to the top.
	Open = 1<<16 - 1
)

// An Op says what an instruction does. Below, A stands for register A, and so on.
type Op uint8

// The ops.
const (
	OpEnter Op = iota // marks the start of a function

	OpMove     // A = B
	OpMoveTwo  // A = B; A+1 = C
	OpConstant // A = K
	OpNils     // the D registers from A on = nil

	OpGetUpvalue // A = upvalue number B
	OpSetUpvalue // upvalue number B = A
	OpNewCell    // A = a new cell that holds A
	OpGetCell    // A = what the cell B holds
	OpSetCell    // the cell B holds A

	OpGetGlobal       // A = the global K
	OpGetUpvalueField // A = (upvalue number B)[K]
	OpMethod          // A+1 = B; A = B[K]
	OpGetField        // A = B[K]
	OpSetGlobal       // the global K = A
	OpSetField        // B[K] = A
	OpGetItem         // A = B[D], for D from 1
	OpGetUpvalueIndex // A = (upvalue number B)[C]
	OpGetIndex        // A = B[C]
	OpSetIndex        // B[C] = A

	OpAdd // A = B + C
	OpSub
	OpMul
	OpDiv
	OpMod
	OpPow
	OpAddK // A = B + K, for a number
	OpSubK
	OpMulK
	OpDivK
	OpModK
	OpPowK
	OpKAdd // A = K + B
	OpKSub
	OpKMul
	OpKDiv
	OpKMod
	OpKPow

	OpNegate // A = -B
	OpNot    // A = not B
	OpLength // A = #B
	OpConcat // A = the D registers from B on, joined

	// Each test jumps forward by D if it holds. The op after it is its opposite.
	OpTrue // A
	OpFalse
	OpEqual // A == B
	OpNotEqual
	OpEqualK // A == K, for a K that is not a number
	OpNotEqualK
	OpEqualNumber // A == K
	OpNotEqualNumber
	OpLess // A < B
	OpNotLess
	OpLessEqual // A <= B
	OpNotLessEqual
	OpLessK // A < K, for a number
	OpNotLessK
	OpLessEqualK // A <= K
	OpNotLessEqualK
	OpGreaterK // K < A
	OpNotGreaterK
	OpGreaterEqualK // K <= A
	OpNotGreaterEqualK
	OpJump // forward by D

	// These bill the count C.
	OpMeter        // and do nothing else
	OpLoop         // jump back by D
	OpForStart     // check the start, limit and step in A to A+2; set A+3, or jump by D
	OpForUp        // step A by the number K > 0; if within the limit, set A+3 and jump back
	OpForOffered   // what an OpForUp becomes once its loop is offered; see offer.go
	OpFor          // the same by the step in A+2
	OpIterateStart // clear the hint of the generic for at A, and jump by D to its OpIterate
	// OpIterate sets the count B of variables from A+4 on, and jumps back unless the first
	// is nil. A to A+2 are the iterator, its state and its control, and A+3 is a hint.
	OpIterate
	OpIterated // follows it, to do the jump after an iterator that had to be called

	OpCall      // call A with the count B of arguments, for D results from A on
	OpTailCall  // the same in place of this function, if A is Lua's; an OpReturn follows
	OpReturnOne // A
	OpReturn    // the count B of values from A on
	OpVarargs   // the D registers from A on = ...

	OpNewTable  // A = {}, with room for the counts B of items and C of fields
	OpNewList   // A = { the D registers from B on }
	OpNewRecord // A = { the template K's names = the registers from B on }
	OpCopyList  // A = a copy of the list K
	OpSetList   // the list A gets the count B of values that follow it, after D items
	OpClosure   // A = a function of the inner proto number D

	// These finish the work of frames that the machine makes for itself; see stub.
	opExit
	opProtected
	opFinished
	opCompared
	opComparedNot
	opJoined
)
