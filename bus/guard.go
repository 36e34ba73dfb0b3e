package bus

import (
	"errors"
	"fmt"
	"log/slog"
	"path"
	"reflect"
	"runtime"
	"strings"
	"sync"
)

// This file keeps what Go code gives the bus from ending the process.

var (
	errNoBus   = errors.New("the bus is nil, or is no game's; get one from the host's Bus")
	errNoTopic = errors.New("the event or question is nil, or is no game's; get one from DefineEvent, FindEvent or their like, and check the error")
)

// connection returns nil for a bus that no host gave out.
func (b *Bus) connection() *Dispatcher {
	if b == nil {
		return nil
	}
	return b.dispatcher
}

// loggedPlaces keeps a loop from flooding the process's log.
var loggedPlaces sync.Map

// failAlone reports an error that has no bus. Under a handler it panics, for guard to tell the
// game. Elsewhere a panic would end the process, so it tells the process's own log.
func failAlone(err error) {
	var counters [64]uintptr
	frames := runtime.CallersFrames(counters[:runtime.Callers(2, counters[:])])
	place := ""
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		within, ours := strings.CutPrefix(frame.Function, reflect.TypeFor[Bus]().PkgPath()+".")
		if ours && within == "(*shared).guard" {
			panic(err)
		}
		if !ours && place == "" {
			place = fmt.Sprintf("%s:%d", path.Base(frame.File), frame.Line)
		}
	}
	if _, again := loggedPlaces.LoadOrStore(place, true); !again {
		slog.Error(fmt.Sprintf("umg: %v (in Go, at %s)", err, place))
	}
}

// recovered words a panic. The deferred function that recovered must call it.
func (s *shared) recovered(cause any) error {
	if s.hooks.Recovered == nil {
		return fmt.Errorf("internal error: %v", cause)
	}
	return s.hooks.Recovered(cause)
}

func (s *shared) guard(run Func, payload any) (reply Reply, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			reply, err = nil, s.recovered(cause)
		}
	}()
	return run(payload)
}

func (s *shared) fold(r *Reducer, total, next Reply) (reply Reply, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			reply, err = nil, s.recovered(cause)
		}
	}()
	return r.Fold(total, next)
}

// guardedFilter is a Go handler's filter. One that panics accepts nothing.
type guardedFilter struct {
	filter Filter
	// blamed stands for the handler in errors.
	blamed *Handler
}

func (f *guardedFilter) Accepts(subject uint64) bool {
	defer func() {
		cause := recover()
		if d := f.blamed.owner; cause != nil && d.hooks.Failed != nil {
			d.hooks.Failed(f.blamed, d.recovered(cause))
		}
	}()
	return f.filter.Accepts(subject)
}

// End has every later use from Go fail with cause, as the game is over. Calls
// that return no error give it to report.
func (d *Dispatcher) End(cause error, report func(error)) {
	d.ended = cause
	d.hooks.Failed = func(_ *Handler, err error) { report(err) }
}
