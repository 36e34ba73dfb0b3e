package gopher

import (
	"fmt"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/umg/umg/lua/internal/vm"
	"github.com/umg/umg/lua/internal/vm/resolve"
)

const (
	// nearSlots are gopher-lua's locals. The rest are in its table far.
	nearSlots = 64
	// firstSlotLocal is the number of slot 0 among the locals that source declares.
	firstSlotLocal = 3
	// maxOperands are passed in one call.
	maxOperands = 16
	// numberBase splits an operation's number in two, so that there are few constants.
	numberBase = 256
)

// A slot is a variable of the lowered code. Slots are a stack: the locals in scope come
// first, and temporary values lie above them until the end of their statement.
type slot int

func (s slot) String() string {
	if s < nearSlots {
		return fmt.Sprintf("v%d", int(s))
	}
	return fmt.Sprintf("far[%d]", int(s)-nearSlots+1)
}

// A function is the state of lowering one Lua function to text. "x = x + t.n" becomes
//
//	v2 = op(0, 1, v1)
//	result = v0 + v2 if result == 0 then result = op(0, 2, v0, v2) end
//	v2 = result
//	v0 = v2
type function struct {
	machine   *vm.Machine
	proto     *vm.Proto
	names     *resolve.Names
	variables *resolve.Function
	inner     map[*ast.FunctionExpr]*vm.Proto

	text       strings.Builder
	operations []operation
	line       int

	slots      map[*resolve.Variable]slot
	free, used slot // the first slot that is not in use, and that never was
}

// lower replaces p's code with descriptions of the operations.
func lower(m *vm.Machine, p *vm.Proto, names *resolve.Names) *function {
	f := &function{
		machine: m, proto: p, names: names, variables: names.Functions[p.Syntax], line: max(p.Line, 1),
		inner: map[*ast.FunctionExpr]*vm.Proto{}, slots: map[*resolve.Variable]slot{},
	}
	for _, inner := range p.Protos {
		f.inner[inner.Syntax] = inner
	}
	p.Code, p.Lines, p.Operands = nil, nil, map[int][]vm.Name{}
	f.operation(site{op: vm.OpEnter}, nil)
	for n := range f.variables.Params {
		f.push(site{free: true}, func(a *activation, _ []vm.Value) vm.Value { return nth(a.args, n) })
	}
	f.declare(0, f.variables.Params)
	f.meter()
	f.block(p.Syntax.Stmts)
	f.leave(nil)
	return f
}

// source returns the lowered function as a chunk. Its locals are all declared at the
// start, so that no goto enters the scope of one.
func (f *function) source() string {
	var head strings.Builder
	head.WriteString("local op = ...\nlocal result")
	for s := range min(f.used, nearSlots) {
		fmt.Fprintf(&head, ", %v", s)
	}
	if f.used > nearSlots {
		head.WriteString("\nlocal far = {}")
	}
	return head.String() + "\n" + f.text.String()
}

func (f *function) emit(format string, args ...any) { fmt.Fprintf(&f.text, format+"\n", args...) }

// at makes the next operations belong to node's line, if it has one.
func (f *function) at(node ast.PositionHolder) {
	if node.Line() > 0 {
		f.line = node.Line()
	}
}

// A site is what errors, the budget and a census must know of an operation.
type site struct {
	op       vm.Op
	names    []vm.Name // of its operands
	constant vm.Value
	free     bool // the machine has no instruction for it, so it is not billed
}

// operation returns the text of a call that performs an action on the values in some slots.
func (f *function) operation(at site, do action, operands ...slot) string {
	for len(operands) > maxOperands {
		f.emit("%s", f.operation(site{}, nil, operands[:maxOperands]...))
		operands = operands[maxOperands:]
	}
	p, number := f.proto, len(f.operations)
	op := operation{action: do, live: int(f.free)}
	if !at.free {
		op.cost = 1
	}
	f.operations = append(f.operations, op)
	p.Code = append(p.Code, vm.Instruction{Op: at.op, K: at.constant})
	p.Lines = append(p.Lines, int32(f.line))
	if at.names != nil {
		p.Operands[number] = at.names
	}
	call := fmt.Sprintf("op(%d, %d", number/numberBase, number%numberBase)
	for _, s := range operands {
		call += ", " + s.String()
	}
	return call + ")"
}

// perform emits an operation whose result is not wanted.
func (f *function) perform(at site, do action, operands ...slot) {
	f.emit("%s", f.operation(at, do, operands...))
}

// push emits an operation whose result goes to a new slot.
func (f *function) push(at site, do action, operands ...slot) slot {
	return f.put(f.free, f.operation(at, do, operands...))
}

// put assigns to a slot, and frees those above it.
func (f *function) put(s slot, value any) slot {
	f.emit("%v = %v", s, value)
	f.free = s + 1
	f.used = max(f.used, f.free)
	return s
}

// meter bills a call or a turn of a loop, which may have no other operation.
func (f *function) meter() {
	f.perform(site{}, func(*activation, []vm.Value) vm.Value { return vm.Nil })
}

// declare makes variables of the slots from first on, which hold their values.
func (f *function) declare(first slot, variables []*resolve.Variable) {
	for n, v := range variables {
		s := first + slot(n)
		f.slots[v] = s
		if v.Captured {
			f.emit("%v = %s", s, f.operation(site{}, newCell, s))
		}
	}
}

func newCell(_ *activation, v []vm.Value) vm.Value { return (&vm.Cell{Value: v[0]}).InRegister() }

// span lists the slots in use from first on.
func (f *function) span(first slot) (slots []slot) {
	for s := first; s < f.free; s++ {
		slots = append(slots, s)
	}
	return slots
}
