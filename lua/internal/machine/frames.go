package machine

import (
	"fmt"
	"iter"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const (
	tracebackFrames = 16
	// A longer run of tail calls hides the frames beneath it, but for the last.
	maxTailCalls = 1000
)

// A Frame is one running function.
type Frame struct {
	Fn   *lua.LFunction
	Line int // 0 for a Go function

	state *lua.LState
	debug *lua.Debug
}

// Place returns "file:line: ", or "" for a Go function.
func (f Frame) Place() string {
	if f.Fn.IsG {
		return ""
	}
	return place(f.Fn.Proto.SourceName, f.Line)
}

func frameOf(L *lua.LState, debug *lua.Debug) Frame {
	fn, _ := L.GetInfo("flS", debug, nil)
	return Frame{Fn: fn.(*lua.LFunction), Line: max(debug.CurrentLine, 0), state: L, debug: debug}
}

// frames visits the running functions of t and its parents, innermost first.
func (t *thread) frames() iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		for ; t != nil; t = t.parent {
			debug, ok := t.L.GetStack(0)
			for level := 0; ok; {
				f := frameOf(t.L, debug)
				if !yield(f) {
					return
				}
				if debug.What == "main" {
					break
				}
				debug, level = below(f, level)
				ok = debug != nil
			}
		}
	}
}

// below finds the caller of the frame at a level. GetStack counts each tail
// call as a level, and answers those levels with the thread's first frame.
func below(f Frame, level int) (*lua.Debug, int) {
	var first *lua.Debug
	for next := level + 1; next <= level+maxTailCalls; next++ {
		debug, ok := f.state.GetStack(next)
		if !ok {
			break
		}
		if f.debug.What != "tail" || frameOf(f.state, debug).debug.What != "main" {
			return debug, next
		}
		first = debug
	}
	return first, level
}

// Frame returns the function at a level of the stack; 0 is the innermost.
func (m *Machine) Frame(level int) (Frame, bool) {
	walked := 0
	for f := range m.thread.frames() {
		if walked == level {
			return f, true
		}
		if walked++; walked > tracebackFrames {
			m.Charge(walked / 4) // GetStack walks from the top each time
		}
	}
	return Frame{}, false
}

// Where returns the innermost line of Lua, or "" if none is running.
func (m *Machine) Where() (file string, line int) {
	return m.WhereIn(func(string) bool { return true })
}

// WhereIn is Where among the files that pass a test.
func (m *Machine) WhereIn(wanted func(file string) bool) (file string, line int) {
	for f := range m.thread.frames() {
		if !f.Fn.IsG && wanted(f.Fn.Proto.SourceName) {
			return f.Fn.Proto.SourceName, f.Line
		}
	}
	return "", 0
}

// Traceback lists the running functions from a level down: those of co, or of
// the current thread if co is nil.
func (m *Machine) Traceback(co *Coroutine, level int) string {
	t := m.thread
	if co != nil && co != m.coroutine {
		t = co.top
	}
	var text strings.Builder
	text.WriteString("stack traceback:")
	shown := -min(level, maxTailCalls)
	for f := range t.frames() {
		if shown++; shown > tracebackFrames {
			text.WriteString("\n\t...")
			break
		} else if shown > 0 {
			text.WriteString("\n\t" + f.describe())
		}
	}
	return text.String()
}

// Name returns the name by which the function was called, or "".
func (f Frame) Name() string {
	if f.debug.What == "main" {
		return ""
	}
	_, _ = f.state.GetInfo("n", f.debug, nil)
	if name := f.debug.Name; name != "" && !strings.ContainsAny(name[:1], "<(?") {
		return name
	}
	return ""
}

func (f Frame) describe() string {
	switch name := f.Name(); {
	case f.Fn.IsG && name == "":
		return "[engine]: in a function"
	case f.Fn.IsG:
		return fmt.Sprintf("[engine]: in function '%s'", name)
	case name != "":
		return fmt.Sprintf("%sin function '%s'", f.Place(), name)
	case f.Fn.Proto.LineDefined == 0:
		return f.Place() + "in main chunk"
	}
	return fmt.Sprintf("%sin function <%s:%d>", f.Place(), f.Fn.Proto.SourceName, f.Fn.Proto.LineDefined)
}
