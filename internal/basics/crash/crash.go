// Package crash turns a panic into an error that names the Go line at fault.
package crash

import (
	"fmt"
	"path"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
)

// Error is a panic that has been contained.
type Error struct {
	Cause any
	// Place is a file's base name and a line, which are the same on every machine.
	Place string
}

func (e *Error) Error() string { return "internal error: " + e.Located() }

// Located is the cause and its place.
func (e *Error) Located() string { return fmt.Sprintf("%v (in Go, at %s)", e.Cause, e.Place) }

// Unwrap returns the cause, if that is an error.
func (e *Error) Unwrap() error {
	err, _ := e.Cause.(error)
	return err
}

// Guard calls run, and returns its panic, if any, as an *[Error].
func Guard(run func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = Recovered(cause)
		}
	}()
	run()
	return nil
}

// Recovered describes what recover gave. The deferred function literal must call it
// before it returns, while the stack is still that of the panic.
func Recovered(cause any) error {
	if located, ok := cause.(*Error); ok {
		return located
	}
	frames := stack()
	start := slices.IndexFunc(frames, func(f runtime.Frame) bool { return f.Function == "runtime.gopanic" })
	if start < 1 {
		return &Error{cause, culprit(frames)}
	}
	// What called the function that recovers is not to blame.
	recoverer, _, _ := strings.Cut(frames[start-1].Function, ".func")
	frames = frames[start:]
	if end := slices.IndexFunc(frames, func(f runtime.Frame) bool { return f.Function == recoverer }); end >= 0 {
		frames = frames[:end+1]
	}
	return &Error{cause, culprit(frames)}
}

// Here adds to err the line that has called into the engine.
func Here(err error) error { return fmt.Errorf("%w (in Go, at %s)", err, culprit(stack())) }

func stack() (all []runtime.Frame) {
	var counters [64]uintptr
	frames := runtime.CallersFrames(counters[:runtime.Callers(3, counters[:])])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		all = append(all, frame)
	}
	return all
}

// culprit prefers the innermost line of the engine's user, who passed the bad
// argument, to the line of the engine or of Go's library that tripped over it.
func culprit(frames []runtime.Frame) string {
	at := slices.IndexFunc(frames, isUser)
	if at < 0 {
		at = max(slices.IndexFunc(frames, isEngine), 0)
	}
	return fmt.Sprintf("%s:%d", path.Base(frames[at].File), frames[at].Line)
}

var engine = strings.TrimSuffix(reflect.TypeFor[Error]().PkgPath(), "/internal/basics/crash")

func isEngine(f runtime.Frame) bool {
	rest, within := strings.CutPrefix(f.Function, engine)
	return within && !strings.HasPrefix(rest, "/examples/") && !strings.HasSuffix(f.File, "_test.go")
}

// isStandard goes by Go's rule that other import paths start with a domain. The
// program's own module need not keep to it.
func isStandard(f runtime.Frame) bool {
	first, _, nested := strings.Cut(f.Function, "/")
	if !nested {
		first, _, _ = strings.Cut(first, ".")
	}
	first = strings.TrimSuffix(first, "_test")
	return !strings.Contains(first, ".") && first != "main" && first != programRoot()
}

// programRoot is the first element of the main module's path.
var programRoot = sync.OnceValue(func() string {
	build, ok := debug.ReadBuildInfo()
	if !ok {
		return ""
	}
	first, _, _ := strings.Cut(build.Main.Path, "/")
	return first
})
