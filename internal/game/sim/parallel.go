package sim

import "github.com/umg/umg/internal/basics/workers"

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
	h.job = job
	h.pool.Run(workers, chunks, h.timed)
}

func (h *nativeHost) runChunk(worker, chunk int) {
	// Only the goroutine that runs the tick may ask the watchdog.
	if worker == 0 && h.Spend(workPerLook) {
		h.pool.Stop()
		return
	}
	h.job(worker, chunk)
}
