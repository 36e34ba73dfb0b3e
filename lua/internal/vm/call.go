package vm

// A Native is a Go function that Lua can call. It pushes its results and returns
// their number, as [Call.Return] does.
type Native func(Call) int

// A Call is one call of a Native. The arguments are read in place, on the stack.
type Call struct {
	*Machine
	Args []Value
}

// pending is what a Native returns when it has left frames for the machine to run.
const pending = -1

// Arg returns an argument, counted from 1, or Nil if there are fewer.
func (c Call) Arg(i int) Value {
	if uint(i-1) < uint(len(c.Args)) {
		return c.Args[i-1]
	}
	return Nil
}

// From returns the arguments from the i'th on. They must be copied to be kept.
func (c Call) From(i int) []Value { return c.Args[min(i-1, len(c.Args)):] }

// Callee returns the function that is running.
func (c Call) Callee() *Function { return c.thread.function(c.thread.frame()) }

// Push adds a result to those of the running Native.
func (m *Machine) Push(v Value) {
	th := m.thread
	if th.top == len(th.stack) {
		m.growStack(th, th.top+1)
	}
	th.stack[th.top] = v
	th.top++
}

// ReturnOne is Return for one result.
func (m *Machine) ReturnOne(v Value) int {
	m.Push(v)
	return 1
}

// Pushed returns the latest result that the running Native has pushed.
func (m *Machine) Pushed() Value { return m.thread.stack[m.thread.top-1] }

// Return pushes results and counts them.
func (m *Machine) Return(values ...Value) int {
	th := m.thread
	m.reserve(th, th.top+len(values))
	for k := range values {
		th.stack[th.top+k] = values[k]
	}
	th.top += len(values)
	return len(values)
}

// call starts the function in a slot, with the count values after it. A Lua function
// only gets its frame; a native one is run.
func (m *Machine) call(slot, count, result, wanted int) {
	th := m.thread
	switch callee := &th.stack[slot]; {
	case callee.isNative():
		if th.depth+1 == len(th.frames) {
			m.growFrames(th)
		}
		th.depth++
		th.frame().pc = nil
		th.frame().open(slot+1, result, wanted)
		th.top = slot + 1 + count
		native := (*Function)(callee.ref).Proto.Go
		if m.sampler != nil {
			native = m.sampler.timed(native)
		}
		results := native(Call{m, th.stack[slot+1 : th.top]})
		if results == 1 && wanted == 1 {
			th.depth--
			th.stack[result].set(&th.stack[th.top-1])
		} else {
			m.returned(th, results)
		}
	case callee.isCompiled():
		m.enter(th, slot, count, result, wanted)
	default:
		m.insertCallHandler(th, slot, count)
		m.call(slot, count+1, result, wanted)
	}
}

func (v *Value) isNative() bool { return v.bits <= tagNative && v.bits > tagEntity }

func (v *Value) isCompiled() bool { return v.bits == tagLua || v.bits == tagVararg }

// returned takes what a Native on th has returned.
func (m *Machine) returned(th *Thread, count int) {
	if count != pending {
		th.finish(th.top-count, count)
	}
}

// enter pushes the frame of the Lua function in a slot, which count arguments follow.
func (m *Machine) enter(th *Thread, slot, count, result, wanted int) *frame {
	p := (*Function)(th.stack[slot].ref).Proto
	m.Charge(p.Cost)
	shift := 0
	if p.Vararg {
		shift = max(count, p.Params) + 1
		m.chargeValues(shift - 1)
	}
	m.reserve(th, slot+shift+p.Registers+2)
	call := th.stack[slot:]
	for k := count; k < p.Params; k++ {
		call[1+k] = Nil
	}
	for k := 0; shift > 0 && k <= p.Params; k++ {
		call[shift+k].set(&call[k])
	}
	f := m.push(th, p.entry(), slot+shift+1, result, wanted)
	f.shift = int32(shift)
	return f
}

// varargs returns the values of ... in the running function.
func (th *Thread) varargs(p *Proto) []Value {
	f := th.frame()
	return th.stack[int(f.base-f.shift)+p.Params : f.base-1]
}

// tailCall puts the Lua function in a slot in the place of the running one.
func (m *Machine) tailCall(th *Thread, slot, count int) {
	// Whatever can fail goes first, while the frame is whole for a traceback.
	p := (*Function)(th.stack[slot].ref).Proto
	m.refuel(p.Cost)
	m.reserve(th, slot+count+p.Params+p.Registers+3)
	f := th.frame()
	own := int(f.base-f.shift) - 1
	th.move(own, slot, 1+count)
	th.depth--
	m.enter(th, own, count, int(f.result), int(f.wanted)).tail = true
}

// move copies count slots down the stack.
func (th *Thread) move(to, from, count int) {
	values := th.stack[from:][:count]
	for k := range values {
		th.stack[to+k].set(&values[k])
	}
}

var callCallable = NewNative("?", func(c Call) int { return c.Args[0].Data().(Callable).Call(c) })

// callHandler returns what calling a value that is no function calls, or Nil.
func (m *Machine) callHandler(v Value) Value {
	if _, ok := v.Data().(Callable); ok {
		return callCallable.Value()
	}
	return m.metamethod(v, eventCall)
}

// insertCallHandler makes the value in a slot the first argument of its __call.
func (m *Machine) insertCallHandler(th *Thread, slot, count int) {
	callee := th.stack[slot]
	handler := m.callHandler(callee)
	if handler.Function() == nil {
		m.badCall(callee)
	}
	m.Charge(2 + count/valuesPerUnit)
	m.reserve(th, slot+count+2)
	copy(th.stack[slot+1:], th.stack[slot:slot+1+count])
	th.stack[slot] = handler
}

// discarded is the result slot of a metamethod whose result is not wanted.
const discarded = -1

// callMetamethod starts a handler for the running instruction. Its first result goes to a slot.
func (m *Machine) callMetamethod(result int, handler Value, args ...Value) {
	th := m.thread
	slot, wanted := th.free(), 1
	if result == discarded {
		result, wanted = slot, 0
	}
	m.reserve(th, slot+1+len(args))
	th.stack[slot] = handler
	for k := range args {
		th.stack[slot+1+k] = args[k]
	}
	m.call(slot, len(args), result, wanted)
}

// callUnder starts a handler above a frame of the machine's own, which gets its result.
func (m *Machine) callUnder(code *stub, note int, handler, a, b Value) {
	th := m.thread
	base := m.pushStub(th, code, 3)
	th.frame().shift = int32(note)
	th.stack[base] = handler
	th.stack[base+1] = a
	th.stack[base+2] = b
	th.top = base
	m.call(base, 2, base, 1)
}

// TailCall ends a Native by calling fn in its place, so that fn may yield.
func (c Call) TailCall(fn Value, args ...Value) int {
	th := c.thread
	slot := th.top
	c.Push(fn)
	c.Return(args...)
	f := *th.frame()
	copy(th.stack[f.base-1:], th.stack[slot:th.top])
	th.depth--
	c.call(int(f.base)-1, len(args), int(f.result), int(f.wanted))
	return pending
}
