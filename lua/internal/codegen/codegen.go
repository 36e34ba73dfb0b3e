// Package codegen turns a syntax tree into bytecode for gopher-lua's interpreter.
//
// It stands in for lua.Compile, and answers these faults of it: a multiple
// assignment or an and/or chain overwrites a local that is still to be read;
// goto and break detach locals from closures; a jump to a jump goes astray; a
// generic for keeps stale values; constructors lose or gain items; vararg
// functions hide the name arg; and constants take quadratic time.
//
// Where the interpreter's own instruction is wrong or unbounded, it emits an
// Op, which the caller implements in Go.
package codegen

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/source"
)

// A Constant is an expression that stands for any Lua value.
type Constant struct {
	ast.ExprBase
	Value lua.LValue
}

// An Inline is an expression that Go works out from two others, in the frame of
// the running function and so without the cost of a call.
type Inline struct {
	ast.ExprBase
	Run  func(L *lua.LState, b, c lua.LValue) lua.LValue
	B, C ast.Expr
}

// A Target is where compiled code will run.
type Target interface {
	// Implement returns a value whose Type method carries out op. It is run by
	// an instruction that compares it with nil, and returns lua.LTNil to skip
	// the instruction after that.
	Implement(op Op) lua.LValue
}

// An Op is an instruction that the Target implements. R(n) is register n.
type Op struct {
	Code    Opcode
	A       int
	B, C, D Operand
	N       int
	Inline  *Inline
}

// An Operand is a constant, or a register if Constant is nil.
type Operand struct {
	Register int
	Constant lua.LValue
}

// An Opcode says what an Op does.
type Opcode int

// The opcodes.
const (
	Meter     Opcode = iota // bill N instructions
	GetGlobal               // R(A) = the global C
	SetGlobal               // the global C = D
	RunInline               // R(A) = Inline.Run(B, C)
	GetField                // R(A) = B[C], for a constant string C
	SetField                // B[C] = D, for a constant string C
	Method                  // R(A+1) = B; R(A) = B[C]
	GetIndex                // R(A) = B[C]
	SetIndex                // B[C] = D
	Modulo                  // R(A) = B % C
	Power                   // R(A) = B ^ C
	Length                  // R(A) = #B
	Concat                  // R(A) = the N registers from B on, joined
	List                    // R(A) = a copy of the list B
	Settle                  // reconcile the list items of R(A) with its numeric keys
	ForStart                // check R(A) to R(A+2); if the loop runs, R(A+3) = R(A) and skip
	Iterate                 // set N registers from R(A+3) by the iterator at R(A); skip at its end
)

// Compile compiles a chunk. Its functions' Info will name target.
func Compile(chunk []ast.Stmt, name string, target Target) (proto *lua.FunctionProto, err *source.Error) {
	defer source.Catch(&err)
	main := &ast.FunctionExpr{ParList: &ast.ParList{HasVargs: true}, Stmts: chunk}
	if len(chunk) > 0 {
		last := chunk[len(chunk)-1]
		main.SetLastLine(max(last.Line(), last.LastLine()))
	}
	return newFunction(nil, name, target).compile(main, false), nil
}

// Info is what errors need to know about a compiled function.
type Info struct {
	lua.LValue // so that it can be the function's last constant
	Target     Target
	// Operands names the values that an instruction works on, by its index.
	Operands map[int][]Name
}

// A Name says where a value came from. Its zero value means from no variable.
type Name struct {
	Kind string // local, upvalue, global, field or method
	Name string
}

// InfoOf returns the Info of a function that this package compiled, or nil.
func InfoOf(fn *lua.LFunction) *Info {
	if fn.IsG || len(fn.Proto.Constants) == 0 {
		return nil
	}
	info, _ := fn.Proto.Constants[len(fn.Proto.Constants)-1].(*Info)
	return info
}
