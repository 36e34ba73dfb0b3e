package columns

import (
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/umg/umg/internal/basics/workers"
	"github.com/umg/umg/lua/internal/columns/lanes"
)

const (
	// chunksAlone go first, which spares a loop with frequent traps from waking other cores.
	chunksAlone = 8
	// minClear is how many rows a site must go between traps, each of which ends a parallel run.
	minClear = 64 * lanes.Rows
	// minParallel is the least work that repays waking a core.
	minParallel = 100 * microsecond
	// More workers would only queue for memory.
	maxWorkers = 4
	// spins is how often to look for the previous chunk's commit before yielding.
	spins = 2000
	// A wait this long means that other programs have the cores, so the next runs go alone.
	stall     = 500 * time.Microsecond
	runsAlone = 64
)

// parallel runs a table's chunks on several cores. Each is worked out at once, and committed
// when all before it have been. The first chunk with anything unusual ends the run; it and
// the later ones are dropped, for the caller to do again. So the chunks, their order and
// their bill are the same on any number of cores.
type parallel struct {
	pool     workers.Pool
	machines *[maxWorkers]machine
	job      func(worker, chunk int) // runChunk, made once

	stalled atomic.Bool
	alone   int // runs still to be left to one core

	first   int
	decided atomic.Int64 // how many chunks have been committed or dropped
	// These belong to the worker that has the next chunk to be decided.
	committed int
	result    outcome
}

// run commits whole chunks of a machine's program from first towards end, and adds them to an outcome.
func (r *parallel) run(like *machine, first, end int, result *outcome) {
	p := like.program
	if runtime.GOMAXPROCS(0) == 1 || !p.suitsParallel() || cost(end-first)*p.price.worstRow < minParallel {
		return
	}
	if r.alone > 0 {
		r.alone--
		return
	}
	if r.machines == nil {
		r.machines = new([maxWorkers]machine)
		r.job = r.runChunk
	}
	for i := range r.machines {
		r.machines[i].prepare(like.site, p, like.position)
		r.machines[i].parallel = true
	}
	r.first, r.committed = first, 0
	r.result = *result
	r.decided.Store(0)
	r.pool.Run(maxWorkers, (end-first)/lanes.Rows, r.job)
	*result = r.result
	if r.stalled.Swap(false) {
		r.alone = runsAlone
	}
}

// suitsParallel says whether most of a program comes before it needs the carried variables.
// If it has any, it must not look at what writing them back may change: tables and entities.
func (p *program) suitsParallel() bool {
	looksAround := func(s step) bool { return s.op == opLoad && s.load.question != askColumn }
	return p.firstScan == none || int(2*p.firstScan-p.firstVarying) > len(p.steps) && !slices.ContainsFunc(p.steps, looksAround)
}

// await returns when all the chunks before the one that starts at a row have been decided.
func (r *parallel) await(first int) {
	chunk := int64((first - r.first) / lanes.Rows)
	for range spins {
		if r.decided.Load() >= chunk {
			return
		}
	}
	for since := time.Now(); r.decided.Load() < chunk; runtime.Gosched() {
		if time.Since(since) > stall {
			r.stalled.Store(true)
		}
	}
}

func (r *parallel) runChunk(worker, chunk int) {
	m := &r.machines[worker]
	plain := m.tryChunk(r.first + chunk*lanes.Rows)
	r.await(m.first)
	if plain && r.committed == chunk {
		m.commit(&r.result)
		r.committed++
	} else {
		r.pool.Stop()
	}
	r.decided.Add(1)
	m.copyOut()
}

// tryChunk works a chunk out, and says whether it can be committed while others are being read.
func (m *machine) tryChunk(first int) (plain bool) {
	defer func() {
		_ = recover() // it will happen again on the mod's goroutine, where it is reported
	}()
	m.run(first, lanes.Rows)
	if m.trap != nil {
		return false
	}
	for _, s := range m.program.stores {
		if _, constant := s.column.Constant(); constant && !m.masks[s.rows].IsEmpty() {
			return false
		}
	}
	return true
}
