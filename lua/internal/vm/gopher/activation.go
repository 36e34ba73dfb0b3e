package gopher

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/lua/internal/vm"
)

const (
	maxIdle = 256
	// activationBytes is about what a state and its part of Go's stack take.
	activationBytes = 5000
)

// An activation is one running function, on a state of its own. An error leaves the
// state as it was, so only one that has returned is used again.
type activation struct {
	*vm.Machine
	backend *Backend
	state   *lua.LState
	op      *lua.LFunction // perform, as the lowered code calls it
	self    vm.Value       // what leads a census here

	callee  *vm.Function
	program *program
	args    []vm.Value
	live    int // the slots in use
	// operands gather for the next operation.
	operands []vm.Value
	// list is what the last call or ... gave, or what the function returns.
	list []vm.Value
	// tail says that list is a function and its arguments, to be run in this one's place.
	tail bool
	// loopState is what the last step of a generic for has left as its state.
	loopState vm.Value
}

// An action is what an operation does with its operands. It must copy them to keep them.
type action func(a *activation, operands []vm.Value) vm.Value

// An operation is a piece of Go that lowered code calls by its number.
type operation struct {
	action     action // nil if the operands are only the first of the next operation's
	cost, live int
}

// run is the body of every function.
func (b *Backend) run(c vm.Call) int {
	a := b.activate()
	for a.execute(c) {
		c = a.Replace(a.list)
	}
	count := c.Return(a.list...)
	if len(b.idle) < maxIdle {
		a.callee, a.args, a.list = nil, nil, nil
		b.idle = append(b.idle, a)
	}
	return count
}

func (b *Backend) activate() *activation {
	if last := len(b.idle) - 1; last >= 0 {
		a := b.idle[last]
		b.idle = b.idle[:last]
		return a
	}
	a := &activation{Machine: b.machine, backend: b}
	a.state, _ = b.root.NewThread()
	a.op = a.state.NewFunction(a.perform)
	a.self = vm.NewUserdata(a)
	return a
}

// execute runs the function of a call, and says whether it ended in a tail call.
func (a *activation) execute(c vm.Call) bool {
	a.callee = c.Callee()
	a.program = a.callee.Proto.Code[0].K.Data().(*program)
	a.args = append(a.args[:0], c.Args...)
	a.list, a.tail = a.list[:0], false
	// A parameter must not outlive an assignment to it, or a weak table would tell.
	clear(c.Args[:min(len(c.Args), a.callee.Proto.Params)])
	c.Push(a.self)
	a.state.Push(a.program.compiled)
	a.state.Push(a.op)
	a.state.Call(1, 0)
	return a.tail
}

// perform takes the two digits of an operation's number, and then its operands.
func (a *activation) perform(state *lua.LState) int {
	number := state.ToInt(1)*numberBase + state.ToInt(2)
	for i := 3; i <= state.GetTop(); i++ {
		a.operands = append(a.operands, fromGopher(state.Get(i)))
	}
	op := &a.program.operations[number]
	if op.action == nil {
		return 0
	}
	a.live = op.live
	a.At(&a.callee.Proto.Code[number])
	a.Charge(op.cost)
	result := op.action(a, a.operands)
	a.operands = a.operands[:0]
	state.Push(a.backend.toGopher(result))
	return 1
}

// EachValue implements [vm.Holder].
func (a *activation) EachValue(visit func(vm.Value)) {
	frame, running := a.state.GetStack(1)
	if !running || a.callee == nil {
		return
	}
	for slot := range a.live {
		_, v := a.state.GetLocal(frame, firstSlotLocal+min(slot, nearSlots))
		if far, ok := v.(*lua.LTable); ok {
			v = far.RawGetInt(slot - nearSlots + 1)
		}
		visit(fromGopher(v))
	}
}

// Bytes tells a census what the activation itself takes.
func (a *activation) Bytes() int { return activationBytes }

// call calls the first operand with the rest, and returns the first of the results.
func (a *activation) call(operands []vm.Value) vm.Value {
	call := a.Callable(operands)
	return a.setList(a.Invoke(call[0], call[1:]...))
}

// tailCall calls a function of the engine's at once, so that its errors have a line.
func (a *activation) tailCall(operands []vm.Value) vm.Value {
	call := a.Callable(operands)
	if call[0].Function().IsNative() {
		return a.call(call)
	}
	a.tail = true
	return a.setList(call)
}

// iterate steps a generic for, given its iterator, state and control.
func (a *activation) iterate(operands []vm.Value) vm.Value {
	if walker, ok := vm.As[vm.Walker](operands[0]); ok {
		next, place := walker.After(operands[2], operands[1])
		a.loopState = place
		return a.setList([]vm.Value{next})
	}
	a.loopState = operands[1]
	return a.call(operands)
}

// startFor says whether a numeric for goes on, and lists its index, limit and step as numbers.
func (a *activation) startFor(operands []vm.Value) vm.Value {
	a.setList(append(operands, vm.Nil))
	return vm.Bool(a.StartFor(a.list))
}

func (a *activation) varargs([]vm.Value) vm.Value {
	return a.setList(a.args[min(len(a.args), a.callee.Proto.Params):])
}

// setList returns the first value.
func (a *activation) setList(values []vm.Value) vm.Value {
	a.Charge(len(values) / 2)
	a.list = append(a.list[:0], values...)
	return nth(a.list, 0)
}

func nth(values []vm.Value, n int) vm.Value {
	if n < len(values) {
		return values[n]
	}
	return vm.Nil
}
