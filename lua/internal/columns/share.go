package columns

import (
	"runtime"
	"sync/atomic"

	"github.com/umg/umg/internal/basics/workers"
	"github.com/umg/umg/lua/internal/columns/lanes"
)

const (
	// chunksAlone go first, which spares a loop with frequent traps from waking other cores.
	chunksAlone = 8
	// minSharedCost is rows times their cost: about the work that it takes to wake a core.
	minSharedCost = 800_000
	// More workers would only queue for memory.
	maxWorkers = 4
	// spins is how often to look for the previous chunk's verdict before yielding.
	spins = 2000
)

// parallel runs a table's chunks on several cores. Each is worked out at once, but
// commits only when all before it have been accepted. The first chunk with anything
// unusual ends the run, and it and the later ones are dropped.
type parallel struct {
	pool     workers.Pool
	machines [maxWorkers]machine
	job      func(worker, chunk int) // runChunk, made once

	first   int
	targets [][]float64 // by store; nil while the column is constant

	decided  atomic.Int64 // a count of chunks
	accepted int          // belongs to the worker that has chunk number decided
}

// share runs whole chunks from a row on, and returns how many it committed.
func (m *machine) share(first int) int {
	p, r := m.program, &m.compiler.parallel
	rows := p.table.Len() - first
	if runtime.GOMAXPROCS(0) == 1 || rows*p.cost < minSharedCost {
		return 0
	}
	r.first, r.accepted = first, 0
	r.decided.Store(0)
	r.targets = r.targets[:0]
	for _, s := range p.stores {
		var target []float64
		if _, constant := s.column.Constant(); !constant {
			target = s.column.Floats()
		}
		r.targets = append(r.targets, target)
	}
	for i := range r.machines {
		r.machines[i].prepare(m.loop, p, m.position)
	}
	if r.job == nil {
		r.job = r.runChunk
	}
	r.pool.Run(maxWorkers, rows/lanes.Rows, r.job)
	return r.accepted
}

func (r *parallel) runChunk(worker, chunk int) {
	m := &r.machines[worker]
	plain := r.try(m, chunk)
	for spun := 0; r.decided.Load() < int64(chunk); spun++ {
		if spun > spins {
			runtime.Gosched()
		}
	}
	if !plain || r.accepted != chunk {
		r.pool.Stop()
		r.decided.Add(1)
		return
	}
	r.accepted++
	m.delete(lanes.Rows)
	r.decided.Add(1)
	for i, target := range r.targets {
		if s := &m.program.stores[i]; m.masks[s.rows] != m.masks[none] {
			m.store(s, target, lanes.Rows)
		}
	}
}

// try works a chunk out, and says whether it can be committed just by copying.
func (r *parallel) try(m *machine, chunk int) (plain bool) {
	m.sharing = true
	defer func() {
		_ = recover() // it will happen again on the mod's goroutine, where it is reported
	}()
	m.run(r.first + chunk*lanes.Rows)
	for i, s := range m.program.stores {
		if r.targets[i] == nil && m.masks[s.rows] != m.masks[none] {
			return false
		}
	}
	return m.trapped() == m.masks[none]
}
