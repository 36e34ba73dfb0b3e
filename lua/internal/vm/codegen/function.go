package codegen

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/resolve"
	"github.com/umg/umg/lua/internal/vm/source"
)

// A function is the state of compiling one Lua function.
//
// Registers are a stack. The locals in scope come first, each at its index in locals, and
// temporary values lie above them until the end of their statement.
type function struct {
	*chunk
	proto     *vm.Proto
	variables *resolve.Function
	line      int

	locals    []*resolve.Variable
	registers map[*resolve.Variable]int
	free      int // the first unused register
	scope     *scope
	exits     []*exit
	tracker   *tracker

	meter  *meter // that pays for the code being written
	meters []*meter
	billed int // the cost of all the code so far
}

func (f *function) fail(format string, args ...any) { source.Fail(f.line, format, args...) }

// at makes the next instructions belong to node's line, if it has one.
func (f *function) at(node ast.PositionHolder) {
	f.tracker.reach(node)
	if node.Line() > 0 {
		f.line = node.Line()
	}
}

func (f *function) pc() int { return len(f.proto.Code) }

// emit adds an instruction and returns its place. names are those of its operands.
func (f *function) emit(i vm.Instruction, names ...vm.Name) int {
	if slices.ContainsFunc(names, func(n vm.Name) bool { return n.Kind != "" }) {
		f.proto.Operands[f.pc()] = names
	}
	f.track(i)
	f.bill(cost(i))
	f.proto.Code = append(f.proto.Code, i)
	f.proto.Lines = append(f.proto.Lines, int32(f.line))
	return f.pc() - 1
}

// emitAB adds an instruction whose A and B are registers.
func (f *function) emitAB(op vm.Op, a, b int, names ...vm.Name) int {
	return f.emit(vm.Instruction{Op: op, A: vm.Register(a), B: vm.Register(b)}, names...)
}

// reserve takes n registers and returns the first.
func (f *function) reserve(n int) int {
	first := f.free
	f.free += n
	f.need(f.free)
	f.tracker.release(first, f.free)
	return first
}

// need makes the frame hold so many registers.
func (f *function) need(registers int) {
	if registers > vm.MaxRegisters {
		f.fail("function or expression too complex: it needs more than %d locals and temporary values at once", vm.MaxRegisters)
	}
	f.proto.Registers = max(f.proto.Registers, registers)
}

// jump emits a jump for land to aim, and returns its place.
func (f *function) jump() int { return f.emit(vm.Instruction{Op: vm.OpJump}) }

// aim points the jumps at target.
func (f *function) aim(target int, jumps ...int) {
	for _, pc := range jumps {
		f.proto.Code[pc].D = vm.Distance(pc, target)
	}
}

// land points the jumps at the next instruction.
func (f *function) land(jumps ...int) { f.aim(f.pc(), jumps...) }
