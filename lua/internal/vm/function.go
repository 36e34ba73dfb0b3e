package vm

import (
	"unsafe"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm/resolve"
)

// A Proto is the code that functions are made from.
type Proto struct {
	// Code starts with an OpEnter, which is never run and never a jump's target.
	Code []Instruction
	// Registers is the size of a frame, and Cost is billed on entering one.
	Registers, Params, Cost int
	Vararg                  bool
	// Go is the body of a function that has no bytecode.
	Go Native

	// Mod is whose code it is, or nil for the engine's.
	Mod *Mod
	// Name is what the function was declared as, if anything.
	Name string
	// File is as errors show it, and Source as it was given to load.
	File, Source   string
	Line, LastLine int // both 0 for a whole chunk
	// Syntax is the function as it was compiled. A method's self is not in its list.
	Syntax   *ast.FunctionExpr
	Names    *resolve.Names // of the whole chunk
	Upvalues []Upvalue
	Protos   []*Proto
	Outer    *Proto // nil for a whole chunk
	// Lines and Operands are by the index of an instruction.
	Lines    []int32
	Operands map[int][]Name

	mark uint8
}

// An Upvalue says where a new closure finds a variable of an enclosing function.
type Upvalue struct {
	Name string
	// InRegister says that Index is a register of the function that makes the closure,
	// and not one of that function's own upvalues.
	InRegister bool
	Index      int
}

// A Name says where a value came from. Its zero value means from no variable.
type Name struct {
	Kind string // local, upvalue, global, field or method
	Name string
}

// A Cell is a local variable that some closure uses. It is made each time that the
// declaration runs, so no frame is ever pointed into and none needs closing.
type Cell struct{ Value Value }

// A Function is a closure, or a Go function.
type Function struct {
	Proto    *Proto
	Env      *Table
	Upvalues []*Cell

	intrinsic Intrinsic
	mark      uint8
}

// An Intrinsic is a native function whose commonest case the loop does by itself.
type Intrinsic uint8

// The intrinsics.
const (
	_ Intrinsic = iota
	IntrinsicFloor
	IntrinsicCeil
	IntrinsicSqrt
	IntrinsicAbs
	IntrinsicMin
	IntrinsicMax
	IntrinsicType
	IntrinsicSetMetatable
	IntrinsicInsert
	IntrinsicAssert
	IntrinsicPairs
	IntrinsicIPairs
	intrinsicNext
	intrinsicNextItem
	intrinsicCount
)

// NewNative returns a Go function. It keeps the held values in its upvalues, where
// a census or a save can see them.
func NewNative(name string, body Native, held ...Value) *Function {
	return (&Proto{Name: name, Go: body}).Holding(held...)
}

// Holding returns a function of a native proto that keeps its state in its upvalues.
func (p *Proto) Holding(held ...Value) *Function {
	fn := &Function{Proto: p, Upvalues: make([]*Cell, len(held))}
	cells := make([]Cell, len(held))
	for k := range held {
		cells[k].Value = held[k]
		fn.Upvalues[k] = &cells[k]
	}
	return fn
}

// NewIntrinsic is NewNative for a function that the loop knows.
func NewIntrinsic(name string, body Native, intrinsic Intrinsic) *Function {
	fn := NewNative(name, body)
	fn.intrinsic = intrinsic
	return fn
}

// Value returns fn as a value.
func (fn *Function) Value() Value {
	tag := uint64(tagLua)
	if fn.Proto.Go != nil {
		tag = tagNative - uint64(fn.intrinsic)
	} else if fn.Proto.Vararg {
		tag = tagVararg
	}
	return Value{bits: tag, ref: unsafe.Pointer(fn)}
}

// IsNative says whether fn is the engine's, and not a mod's.
func (fn *Function) IsNative() bool { return fn.Proto.Mod == nil }

// withCells is a function followed by the array C of its upvalues.
type withCells[C any] struct {
	function Function
	cells    C
}

// NewClosure returns a function of p whose upvalues are still to be set.
func NewClosure(p *Proto, env *Table) (fn *Function) {
	switch n := len(p.Upvalues); {
	case n <= 2:
		whole := new(withCells[[2]*Cell])
		fn = &whole.function
		fn.Upvalues = whole.cells[:n]
	case n <= 6:
		whole := new(withCells[[6]*Cell])
		fn = &whole.function
		fn.Upvalues = whole.cells[:n]
	default:
		fn = &Function{Upvalues: make([]*Cell, n)}
	}
	fn.Proto, fn.Env = p, env
	return fn
}

// cellValue is what the register of a captured local holds. Lua never sees it.
func cellValue(c *Cell) Value { return Value{bits: tagCell, ref: unsafe.Pointer(c)} }
