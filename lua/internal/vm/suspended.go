package vm

// This file reads a suspended coroutine out as plain frames, and builds one from them.
// Where each frame lies and where its results go follow from the instructions, as in
// step, so nothing that a save says is used as an offset.

// A Calling says what an instruction may call.
type Calling uint8

// The kinds of calling.
const (
	CallsNothing    Calling = iota
	CallsFunction           // with its results from A on
	CallsIterator           // with its results in the loop's variables
	CallsGetter             // a metamethod whose result goes to A
	CallsSetter             // __newindex
	CallsComparison         // __eq, __lt or __le
	CallsConcat
)

// Calls says what an op may call.
func (op Op) Calls() Calling {
	switch {
	case op == OpCall, op == OpTailCall:
		return CallsFunction
	case op == OpIterate:
		return CallsIterator
	case op == OpSetGlobal, op == OpSetField, op == OpSetIndex:
		return CallsSetter
	case op == OpConcat:
		return CallsConcat
	case op >= OpGetGlobal && op <= OpLength && op != OpNot:
		return CallsGetter
	case op >= OpEqual && op <= OpNotGreaterEqualK:
		return CallsComparison
	}
	return CallsNothing
}

// A Suspension is one frame of a suspended coroutine.
type Suspension struct {
	// Fn is nil for a pcall, which has only a Handler.
	Fn      *Function
	Handler Value
	// PC is the instruction that is calling the next frame.
	PC                 int
	Registers, Varargs []Value
	// Tail says that it took the place of its caller.
	Tail bool
	// Negated says that a <= b is waiting for b < a.
	Negated bool
	// Parts is how many a concatenation will have left, with the one that it waits for.
	Parts int
}

// Cell returns the cell in a register, or nil.
func (v Value) Cell() *Cell {
	if v.bits == tagCell {
		return (*Cell)(v.ref)
	}
	return nil
}

// InRegister returns c as a register holds it. Lua must never be given the result.
func (c *Cell) InRegister() Value { return cellValue(c) }

// Unstarted returns the function of a coroutine that has never been resumed, or nil.
func (th *Thread) Unstarted() *Function {
	if th.status != Suspended || th.depth > 0 {
		return nil
	}
	return th.stack[1].Function()
}

// Suspensions returns the frames below the yield of a coroutine that is suspended and not
// carried, the outermost first. Their values are the coroutine's own, for reading only.
func (th *Thread) Suspensions() (all []Suspension) {
	for depth := 1; depth < th.depth; depth++ {
		f := &th.frames[depth]
		switch f.pc {
		case &protectedStub[0]:
			all = append(all, Suspension{Handler: th.stack[f.base]})
		case &comparedStub[0]:
		case &comparedNotStub[0]:
			all[len(all)-1].Negated = true
		case &joinedStub[0]:
			all[len(all)-1].Parts = int(f.shift)
		default:
			fn := th.function(f)
			s := Suspension{Fn: fn, Handler: Nil, PC: fn.Proto.index(f.pc), Tail: f.tail}
			s.Registers = th.stack[f.base:][:fn.Proto.Registers]
			if fn.Proto.Vararg {
				s.Varargs = th.stack[int(f.base-f.shift)+fn.Proto.Params : f.base-1]
			}
			all = append(all, s)
		}
	}
	return all
}

// NewDeadCoroutine returns one that has ended, for Restart or Suspend to bring to life.
func NewDeadCoroutine() *Thread { return &Thread{status: Dead} }

// Kill ends a coroutine that is not running.
func (th *Thread) Kill() {
	if th.carrier == nil {
		*th = Thread{status: Dead}
	}
}

// Restart makes th a coroutine of fn that has never been resumed.
func (th *Thread) Restart(fn *Function) {
	*th = *newThread(24, 6)
	th.stack[1] = fn.Value()
	th.top = 2
}

// These stand in the frames of natives that have nothing left to do but return.
var (
	restoredYield = NewNative("yield", func(Call) int { return 0 })
	restoredPcall = NewNative("pcall", func(Call) int { return 0 })
)

// Suspend makes th a coroutine that has yielded above the frames, or returns false if they
// are impossible. The caller answers for each PC being in range, and for each register
// holding what its code expects; see codegen.Slot.
func (th *Thread) Suspend(frames []Suspension) bool {
	b := threadBuilder{Thread: newThread(2, 1), next: frame{base: 2, result: 1, wanted: All}}
	for i := range frames {
		if !b.add(&frames[i]) || len(b.frames) >= maxFrames || len(b.stack) > maxSlots {
			return false
		}
	}
	b.push(b.next, restoredYield.Value(), 0)
	b.top = int(b.next.base)
	b.depth = len(b.frames) - 1
	*th = *b.Thread
	return true
}

type threadBuilder struct {
	*Thread
	// next is the frame of whatever the latest one is calling.
	next frame
}

// push adds a frame, and makes sure of room for so many values in it.
func (b *threadBuilder) push(f frame, fn Value, values int) {
	for len(b.stack) <= int(f.base)+values {
		b.stack = append(b.stack, Nil)
	}
	b.stack[f.base-1] = fn
	b.frames = append(b.frames, f)
}

// calls says that the next frame's function is in a slot.
func (b *threadBuilder) calls(slot, result, wanted int) {
	b.next = frame{base: int32(slot + 1), result: int32(result), wanted: int16(wanted)}
}

func (b *threadBuilder) add(s *Suspension) bool {
	f := b.next
	if s.Fn == nil {
		f.pc = &protectedStub[0]
		b.push(f, restoredPcall.Value(), 2)
		b.stack[f.base] = s.Handler
		b.calls(int(f.base)+1, int(f.base)+1, All)
		return true
	}
	p := s.Fn.Proto
	if len(s.Varargs) > maxSlots || len(s.Varargs) > 0 && !p.Vararg {
		return false
	}
	if p.Vararg {
		f.shift = int32(p.Params + len(s.Varargs) + 1)
		f.base += f.shift
	}
	f.pc, f.tail = &p.Code[s.PC], s.Tail
	b.push(f, s.Fn.Value(), p.Registers)
	copy(b.stack[int(f.base)-1-len(s.Varargs):], s.Varargs)
	copy(b.stack[f.base:], s.Registers[:p.Registers])
	return b.addCall(s, f.pc, int(f.base))
}

// addCall does to the stack what step does when the instruction calls.
func (b *threadBuilder) addCall(s *Suspension, i *Instruction, base int) bool {
	a, free := base+int(i.A/valueSize), base+s.Fn.Proto.Registers
	switch i.Op.Calls() {
	case CallsFunction:
		b.calls(a, a, int(i.D))
	case CallsIterator:
		b.calls(a+ForVariables, a+ForVariables, int(i.B))
	case CallsGetter:
		b.calls(free, a, 1)
	case CallsSetter:
		b.calls(free, free, 0)
	case CallsComparison:
		code := comparedStub
		if s.Negated {
			code = comparedNotStub
		}
		b.addStub(code, free, 0)
	case CallsConcat:
		b.addStub(joinedStub, free, s.Parts)
		return s.Parts >= 1 && s.Parts < int(i.D)
	default:
		return false
	}
	return true
}

func (b *threadBuilder) addStub(code *stub, free, note int) {
	b.push(frame{pc: &code[0], base: int32(free + 1), shift: int32(note)}, Nil, 3)
	b.calls(free+1, free+1, 1)
}
