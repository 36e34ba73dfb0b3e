package session

import "runtime"

// writer runs the slow part of saves in the background, one at a time and in the
// order given. Its methods, and the reports, belong to the game's goroutine.
type writer struct{ jobs []*job }

type job struct {
	finished chan struct{}
	err      error
	report   func(error)
}

// start has write run after those before it. A later poll or wait calls report.
func (w *writer) start(write func() error, report func(error)) {
	j := &job{finished: make(chan struct{}), report: report}
	var previous chan struct{}
	if w.busy() {
		previous = w.jobs[len(w.jobs)-1].finished
	}
	w.jobs = append(w.jobs, j)
	go func() {
		defer close(j.finished)
		if previous != nil {
			<-previous
		}
		j.err = write()
	}()
}

func (w *writer) busy() bool { return len(w.jobs) > 0 }

// poll reports the jobs that have finished. With a single thread, and a game that
// never sleeps, it is also what gives them their turns.
func (w *writer) poll() {
	for w.busy() {
		select {
		case <-w.jobs[0].finished:
			w.reportFirst()
		default:
			runtime.Gosched()
			return
		}
	}
}

// wait finishes and reports every job.
func (w *writer) wait() {
	for w.busy() {
		<-w.jobs[0].finished
		w.reportFirst()
	}
}

func (w *writer) reportFirst() {
	j := w.jobs[0]
	w.jobs[0] = nil // it holds a copy of the world
	w.jobs = w.jobs[1:]
	j.report(j.err)
}
