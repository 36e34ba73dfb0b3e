package machine

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/umg/umg/internal/basics/number"
)

// Kind says what an Error means for the game.
type Kind int

// The kinds of error.
const (
	Ordinary    Kind = iota // the game goes on
	Exhausted               // the call used up its budget; switch the handler off
	TimedOut                // fatal
	OutOfMemory             // fatal
)

// An Error is a failure of Lua code. Its texts come from a mod and may hold
// control characters.
type Error struct {
	Kind      Kind
	Mod       string
	File      string // "" if there is no place to name
	Line      int
	Message   string     // without file and line
	Traceback string     // starts with "stack traceback:", or is empty
	Value     lua.LValue // what an ordinary error was raised with, if it came from running code
}

func (e *Error) Error() string { return place(e.File, e.Line) + e.Message }

// Fatal reports whether the error ends the run.
func (e *Error) Fatal() bool { return e.Kind >= TimedOut }

func place(file string, line int) string {
	if file == "" {
		return ""
	}
	return file + ":" + strconv.Itoa(line) + ": "
}

func (m *Machine) position() string { return place(m.Where()) }

// Throw raises value as a Lua error.
func Throw(value lua.LValue) {
	panic(&lua.ApiError{Type: lua.ApiErrorRun, Object: value})
}

// Raise raises an error at the innermost line of Lua.
func (m *Machine) Raise(format string, args ...any) {
	Throw(lua.LString(m.position() + fmt.Sprintf(format, args...)))
}

// errorValue turns what the current thread panicked with into a Lua value.
// A broken limit, or the order to stop a coroutine, travels on.
func (m *Machine) errorValue(failure any) lua.LValue {
	switch failure := failure.(type) {
	case *Error, stopped:
		panic(failure)
	case *lua.ApiError:
		return failure.Object
	}
	if failure == "lua callstack overflow" {
		return lua.LString(m.position() + "stack overflow")
	}
	return lua.LString(fmt.Sprintf("%sinternal error: %v", m.position(), failure))
}

var placed = regexp.MustCompile(`^(\[string ".*?"\]|[^:\n]+\.(?i:lua)):(\d+): `)

// report describes an error that nothing caught, while its thread is current.
func (m *Machine) report(mod *Mod, value lua.LValue) *Error {
	err := &Error{Mod: mod.Name, Value: value, Message: m.errorText(value), Traceback: m.Traceback(nil, 0)}
	err.File, err.Line = m.Where()
	if here := m.position(); here != "" && strings.HasPrefix(err.Message, here) {
		// An error that is passed up a recursion gains the same place each time.
		for strings.HasPrefix(err.Message, here) {
			err.Message = err.Message[len(here):]
		}
	} else if match := placed.FindStringSubmatch(err.Message); match != nil {
		err.File, err.Message = match[1], err.Message[len(match[0]):]
		err.Line, _ = strconv.Atoi(match[2])
	}
	return err
}

func (m *Machine) errorText(value lua.LValue) string {
	switch value := value.(type) {
	case lua.LString:
		return string(value)
	case lua.LNumber:
		return number.Format(float64(value))
	}
	if method := m.Metamethod(value, "__tostring"); method != lua.LNil && m.nesting < MaxNesting {
		t := m.enter()
		defer m.leave(t)
		if t.run(method, value) == nil {
			if text, ok := t.L.Get(firstSlot).(lua.LString); ok {
				return string(text)
			}
		}
	}
	if t, ok := value.(*lua.LTable); ok {
		if text, ok := t.RawGetString("message").(lua.LString); ok {
			return string(text)
		}
	}
	return fmt.Sprintf("(error object is a %s value)", TypeName(value))
}
