package bus

import "fmt"

// This file keeps what Go code gives the bus from ending the process.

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
