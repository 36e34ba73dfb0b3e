package vm

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// An ErrorKind says what an Error means for the game.
type ErrorKind int

// The kinds of error.
const (
	Ordinary    ErrorKind = iota // the game goes on
	Exhausted                    // the call used up its budget; switch the handler off
	Overdrawn                    // a guest used up its budget over many calls; see Machine.Call
	TimedOut                     // fatal
	OutOfMemory                  // fatal
)

// An Error is a failure of Lua code. Its texts come from a mod and may hold
// control characters.
type Error struct {
	Kind      ErrorKind
	Mod       string
	File      string // "" if there is no place to name
	Line      int
	Message   string // without file and line
	Traceback string // starts with "stack traceback:", or is empty

	thrown *thrown // if it came from running code
}

func (e *Error) Error() string { return place(e.File, e.Line) + e.Message }

// Fatal reports whether the error ends the run.
func (e *Error) Fatal() bool { return e.Kind >= TimedOut }

// Value returns what pcall would have caught.
func (e *Error) Value() Value {
	if e.thrown != nil {
		return e.thrown.value
	}
	return String(e.Error())
}

func place(file string, line int) string {
	if file == "" {
		return ""
	}
	return file + ":" + strconv.Itoa(line) + ": "
}

func (m *Machine) position() string { return place(m.Where()) }

// Rethrow raises an error from compiling, or from a nested Call, in the calling Lua
// code, keeping its place. It does not return.
func (m *Machine) Rethrow(err error) {
	var e *Error
	switch {
	case !errors.As(err, &e):
		m.Raise("%v", err)
	case e.Kind != Ordinary:
		panic(e)
	}
	Throw(e.Value())
}

var placed = regexp.MustCompile(`^(\[string ".*?"\]|[^:\n]+\.(?i:lua)):(\d+): `)

// report describes a failure that nothing caught, while its frames are still there.
func (m *Machine) report(mod *Mod, failure any) (err *Error) {
	if limit, ok := failure.(*Error); ok {
		return limit
	}
	defer func() {
		if raised := recover(); raised != nil { // by a limit, in a __tostring
			err = m.report(mod, raised)
		}
	}()
	value := m.errorValue(failure)
	err = &Error{Mod: mod.Name, thrown: &thrown{value}, Traceback: m.Traceback(nil, 0)}
	err.File, err.Line = m.Where()
	err.Message = m.errorText(value)
	if here := place(err.File, err.Line); here != "" && strings.HasPrefix(err.Message, here) {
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

func (m *Machine) errorText(value Value) string {
	if value.IsText() {
		return value.String()
	}
	if method := m.metamethod(value, eventToString); !method.IsNil() {
		if text, ok := m.tryHandler(method, value); ok && text.IsString() {
			return text.text()
		}
	} else if named, ok := value.Data().(fmt.Stringer); ok {
		return named.String()
	}
	if t := value.Table(); t != nil && t.GetString("message").IsString() {
		return t.GetString("message").text()
	}
	return fmt.Sprintf("(error object is a %s value)", value.Type())
}
