package vm

import (
	"slices"
	"unsafe"
)

// A Thread is a stack of values and a stack of frames. The machine has one of its
// own, and each coroutine is another. No part of it is on Go's stack, unless a
// native function has called back into Lua.
type Thread struct {
	stack  []Value
	frames []frame
	depth  int // of the running frame
	// top ends the values of a native function, or a list whose length is not fixed.
	top int

	status Status
	// wrapped says that it was resumed by a function from coroutine.wrap.
	wrapped bool
	mark    uint8
	// barriers counts the engine calls in it that are running, which no yield may cross.
	barriers int32
	resumer  *Thread
	carrier  *carrier
}

// A frame is one running function. The function itself is in the slot below its base.
type frame struct {
	// pc is the last instruction that was begun. It is nil in a native function, and
	// stale while the loop is running this frame.
	pc   *Instruction
	base int32
	// result is the slot where its results go, and wanted how many, or All.
	result int32
	wanted int16
	tail   bool // it took the place of its caller
	// shift is how far a vararg function was moved up, to lie above its arguments.
	shift int32
}

// Bounds on one thread.
const (
	maxFrames = 20_000
	maxSlots  = 1 << 20
	// handlerRoom is how much further the handler of an error may go, in frames.
	handlerRoom = 200
)

// A stub is the code of a frame that the machine makes for itself: what to do when
// the call above it returns. The result is in its first register.
type stub [2]Instruction

var (
	exitStub        = &stub{1: {Op: opExit}}        // go back to Go
	protectedStub   = &stub{1: {Op: opProtected}}   // return from pcall
	finishedStub    = &stub{1: {Op: opFinished}}    // end the coroutine
	comparedStub    = &stub{1: {Op: opCompared}}    // finish a test by its metamethod's result
	comparedNotStub = &stub{1: {Op: opComparedNot}} // or by the opposite
	joinedStub      = &stub{1: {Op: opJoined}}      // go on with a concatenation
)

func newThread(slots, frames int) *Thread {
	th := &Thread{stack: make([]Value, slots), frames: make([]frame, frames), top: 1}
	th.stack[0] = Nil
	th.frames[0] = frame{pc: &finishedStub[0], base: 1}
	return th
}

// Value returns a coroutine as a value.
func (th *Thread) Value() Value { return Value{bits: tagThread, ref: unsafe.Pointer(th)} }

func (th *Thread) frame() *frame {
	return (*frame)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(th.frames)), th.depth*frameSize))
}

const frameSize = int(unsafe.Sizeof(frame{}))

// above returns the next frame, for which there must be room.
func (f *frame) above() *frame { return (*frame)(unsafe.Add(unsafe.Pointer(f), frameSize)) }

// slot returns where a register of the running function is in the stack.
func (th *Thread) slot(operand uint16) int { return int(th.frame().base) + int(operand/valueSize) }

// function returns a frame's function, or nil if the machine made the frame for itself.
func (th *Thread) function(f *frame) *Function { return th.stack[f.base-1].Function() }

// free returns the first slot that the running frame does not use.
func (th *Thread) free() int {
	f := th.frame()
	if fn := &th.stack[f.base-1]; fn.isCompiled() {
		return int(f.base) + (*Function)(fn.ref).Proto.Registers
	}
	return max(th.top, int(f.base))
}

// reserve makes the slots below end exist. It may move the stack, after which a
// slice of it can still be read, but a write is lost.
func (m *Machine) reserve(th *Thread, end int) {
	if end > len(th.stack) {
		m.growStack(th, end)
	}
}

func (m *Machine) growStack(th *Thread, end int) {
	limit := maxSlots + m.extraRoom()*32
	if end > limit {
		m.overflow()
	}
	th.stack = resized(th.stack, min(max(end, 2*len(th.stack)), limit))
}

// push starts a frame. It takes the fields one by one: a struct of this size would be put
// together in memory, and copying it would wait for those stores.
func (m *Machine) push(th *Thread, pc *Instruction, base, result, wanted int) *frame {
	if th.depth+1 == len(th.frames) {
		m.growFrames(th)
	}
	th.depth++
	f := &th.frames[th.depth]
	f.pc = pc
	f.open(base, result, wanted)
	return f
}

func (f *frame) open(base, result, wanted int) {
	f.base, f.result = int32(base), int32(result)
	f.wanted = int16(wanted)
	f.tail, f.shift = false, 0
}

func (m *Machine) growFrames(th *Thread) {
	limit := maxFrames + m.extraRoom()
	if len(th.frames) >= limit {
		m.overflow()
	}
	th.frames = resized(th.frames, min(2*len(th.frames), limit))
}

func resized[T any](s []T, length int) []T { return slices.Grow(s, length-len(s))[:length] }

func (m *Machine) extraRoom() int {
	if m.handling > 0 {
		return handlerRoom
	}
	return 0
}

func (m *Machine) overflow() {
	m.fuel -= maxFrames // for the stack that it took to get here
	m.Raise("stack overflow")
}

// pushStub starts a frame of the machine's own, with room for so many values.
func (m *Machine) pushStub(th *Thread, code *stub, values int) (base int) {
	base = th.free() + 1
	m.reserve(th, base+values)
	th.stack[base-1] = Nil
	m.push(th, &code[0], base, 0, 0)
	return base
}

// finish ends the running frame, whose results are count slots from first on.
func (th *Thread) finish(first, count int) {
	f := th.frame()
	th.depth--
	if f.wanted != All {
		count = min(count, int(f.wanted))
	}
	th.move(int(f.result), first, count)
	th.endResults(f, count)
}

// tidy lets go of what dead registers hold, and of the room that a deep call took.
func (th *Thread) tidy() {
	const keptSlots, keptFrames = 1024, 256
	if len(th.stack) > keptSlots || len(th.frames) > keptFrames {
		*th = *newThread(keptSlots, keptFrames)
	}
	clear(th.stack[1:])
}
