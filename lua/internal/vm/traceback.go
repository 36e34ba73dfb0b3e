package vm

import (
	"fmt"
	"iter"
	"strings"
	"unsafe"
)

// A traceback that is longer shows so many frames at each end.
const innerFrames, outerFrames = 12, 10

// A Frame is one running function, as errors and debug.getinfo see it.
type Frame struct {
	Fn   *Function
	Line int // 0 in the engine's functions

	thread *Thread
	depth  int
}

// Place returns "file:line: ", or "" for a function of the engine's.
func (f Frame) Place() string {
	if f.Fn.IsNative() {
		return ""
	}
	return place(f.Fn.Proto.File, f.Line)
}

// index returns the position of the instruction that a frame of p's is running.
func (p *Proto) index(pc *Instruction) int {
	if pc == nil {
		return 0
	}
	return int(uintptr(unsafe.Pointer(pc))-uintptr(unsafe.Pointer(&p.Code[0]))) / instructionSize
}

// Frames visits the running functions of a coroutine, or of the current thread if that
// is nil, and then of what resumed it. The innermost comes first.
func (m *Machine) Frames(co *Thread) iter.Seq[Frame] {
	if co == nil {
		co = m.thread
	}
	return func(yield func(Frame) bool) {
		for th := co; th != nil; th = th.resumer {
			for depth := th.depth; depth > 0; depth-- {
				f := Frame{Fn: th.function(&th.frames[depth]), thread: th, depth: depth}
				if f.Fn == nil {
					continue
				}
				if p := f.Fn.Proto; !f.Fn.IsNative() {
					f.Line = int(p.Lines[p.index(th.frames[depth].pc)])
				}
				if !yield(f) {
					return
				}
			}
		}
	}
}

// Frame returns the function at a level of a stack, as Frames counts from 0.
func (m *Machine) Frame(co *Thread, level int) (Frame, bool) {
	walked := 0
	for f := range m.Frames(co) {
		if walked == level {
			return f, true
		}
		walked++
		m.fuel--
	}
	return Frame{}, false
}

// Place is [Frame.Place] for a level of the current stack.
func (m *Machine) Place(level int) string {
	if f, ok := m.Frame(nil, level); ok {
		return f.Place()
	}
	return ""
}

// Where returns the innermost line of Lua, or "" if none is running.
func (m *Machine) Where() (file string, line int) {
	return m.WhereIn(func(string) bool { return true })
}

// WhereIn is Where among the files that pass a test.
func (m *Machine) WhereIn(wanted func(file string) bool) (file string, line int) {
	for f := range m.Frames(nil) {
		if !f.Fn.IsNative() && wanted(f.Fn.Proto.File) {
			return f.Fn.Proto.File, f.Line
		}
	}
	return "", 0
}

// Traceback lists the frames from a level outwards. Of a deep stack it keeps both ends.
func (m *Machine) Traceback(co *Thread, level int) string {
	total := 0
	for range m.Frames(co) {
		total++
	}
	m.fuel -= int64(total)
	var text strings.Builder
	text.WriteString("stack traceback:")
	at := 0
	for f := range m.Frames(co) {
		switch {
		case at < level:
		case at < level+innerFrames || at >= total-outerFrames:
			text.WriteString("\n\t" + f.describe())
		case at == level+innerFrames:
			text.WriteString("\n\t...")
		}
		at++
	}
	return text.String()
}

// operand returns the name of an operand of the instruction that the frame at a depth
// is running.
func (th *Thread) operand(depth, operand int) Name {
	f := &th.frames[depth]
	fn := th.function(f)
	if fn == nil || fn.IsNative() {
		return Name{}
	}
	if names := fn.Proto.Operands[fn.Proto.index(f.pc)]; operand < len(names) {
		return names[operand]
	}
	return Name{}
}

// Name returns the name by which the function was called, if it had one.
func (f Frame) Name() Name {
	th, caller := f.thread, f.depth-1
	for caller > 0 && th.function(&th.frames[caller]) == nil {
		caller-- // a function that another executor runs calls through such a frame
	}
	if pc := th.frames[caller].pc; th.frames[f.depth].tail || pc == nil || pc.Op != OpCall && pc.Op != OpTailCall {
		return Name{}
	}
	return th.operand(caller, 0)
}

// CalledAsMethod reports whether the running Native was called with a colon.
func (m *Machine) CalledAsMethod() bool {
	f, ok := m.Frame(nil, 0)
	return ok && f.Name().Kind == "method"
}

func (f Frame) describe() string {
	switch name := f.Name().Name; {
	case f.Fn.IsNative() && name == "":
		return "[engine]: in a function"
	case f.Fn.IsNative():
		return fmt.Sprintf("[engine]: in function '%s'", name)
	case name != "":
		return fmt.Sprintf("%sin function '%s'", f.Place(), name)
	case f.Fn.Proto.Line == 0:
		return f.Place() + "in main chunk"
	}
	return fmt.Sprintf("%sin function <%s:%d>", f.Place(), f.Fn.Proto.File, f.Fn.Proto.Line)
}
