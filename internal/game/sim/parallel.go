package sim

import (
	"errors"
	"sync/atomic"

	"github.com/umg/umg/internal/basics/crash"
	"github.com/umg/umg/internal/basics/workers"
)

const (
	// stepCost is what a step counts for in Spend, besides its items.
	stepCost = 16
	// workPerLook is the work between two looks at the clock.
	workPerLook = 1024
)

// parallel is how a native module shares out its work, and gives it up when time runs out.
type parallel struct {
	pool    workers.Pool
	job     func(worker, chunk int)
	timed   func(worker, chunk int) // runChunk, made once
	running atomic.Bool
	work    int
	overdue bool // stays so, as the run is over
}

func (h *nativeHost) Spend(items int) bool {
	h.work += stepCost + items
	if h.work >= workPerLook {
		h.work = 0
		h.overdue = h.Overdue()
	}
	return h.overdue
}

func (h *nativeHost) Parallel(workers, chunks int, job func(worker, chunk int)) {
	if h.timed == nil {
		h.timed = h.runChunk
	}
	if !h.running.CompareAndSwap(false, true) {
		panic(errors.New("a job of Parallel has called Parallel; share out the work at one level"))
	}
	defer h.running.Store(false)
	h.job = job
	err := crash.Guard(func() { h.pool.Run(workers, chunks, h.timed) })
	if err != nil && crash.InCallback() {
		panic(err) // so that the system does not go on with half of its results
	}
	h.Report(err)
}

func (h *nativeHost) runChunk(worker, chunk int) {
	// Only the goroutine that runs the tick may ask the watchdog.
	if worker == 0 && h.Spend(workPerLook) {
		h.pool.Stop()
		return
	}
	// The pool hands a panic to the goroutine of the tick, but not its stack.
	if err := crash.Guard(func() { h.job(worker, chunk) }); err != nil {
		panic(err)
	}
}
