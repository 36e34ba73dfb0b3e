package columns

import (
	"runtime"
	"sync/atomic"
	"time"

	"github.com/umg/umg/lua/internal/columns/lanes"
)

const (
	// chunksAlone go first, which spares a loop with frequent traps from waking other cores.
	chunksAlone = 8
	// minSharedCost is rows times their cost: about the work that it takes to wake a core.
	minSharedCost = 800_000
	// More helpers would only queue for memory.
	maxHelpers = 3
	// spins is how often to look for a predecessor's verdict before yielding.
	spins = 2000

	// A wait this long means that the cores are busy with other programs, so the
	// next loops go alone. That changes how long they take, and nothing else.
	stall            = 500 * time.Microsecond
	minRest, maxRest = 32, 1024
)

// crew is the machines that help with big tables.
type crew struct {
	machines      [maxHelpers]machine
	rest, penalty int // counts of loops to sit out: those left, and the last sentence
}

// relay hands a table's chunks out to several machines. Each works its chunk out
// at once, but commits only when all before it have been accepted. The first
// chunk with anything unusual ends the relay, and it and the later ones are dropped.
type relay struct {
	first, chunks int
	targets       [][]float64 // by store; nil while the column is constant

	taken, decided, finished atomic.Int64 // counts of chunks
	stalled                  atomic.Bool
	accepted                 int // belongs to the holder of chunk number decided
}

// share runs whole chunks from a row on, and returns how many it committed.
func (m *machine) share(first int) int {
	p := m.program
	rows, helpers := p.table.Len()-first, min(runtime.GOMAXPROCS(0)-1, maxHelpers)
	if helpers == 0 || rows*p.cost < minSharedCost {
		return 0
	}
	crew := &m.compiler.crew
	if crew.rest > 0 {
		crew.rest--
		return 0
	}
	r := &relay{first: first, chunks: rows / lanes.Rows, targets: make([][]float64, len(p.stores))}
	for i, s := range p.stores {
		if _, constant := s.column.Constant(); !constant {
			r.targets[i] = s.column.Floats()
		}
	}
	for i := range helpers {
		helper := &crew.machines[i]
		helper.prepare(m.loop, p, m.position)
		go r.work(helper)
	}
	r.work(m)
	// A helper that wakes after this finds nothing to take, and leaves its machine alone.
	r.await(&r.finished, min(r.taken.Swap(int64(r.chunks)), int64(r.chunks)))
	if r.stalled.Load() {
		crew.penalty = min(2*crew.penalty+minRest, maxRest)
		crew.rest = crew.penalty
	} else {
		crew.penalty /= 2
	}
	return r.accepted
}

func (r *relay) work(m *machine) {
	for going := true; going; {
		chunk := r.taken.Add(1) - 1
		if chunk >= int64(r.chunks) {
			return
		}
		going = r.try(m, int(chunk))
		r.await(&r.decided, chunk)
		if going = going && r.accepted == int(chunk) && !r.stalled.Load(); going {
			r.accepted++
			m.delete(lanes.Rows)
		}
		r.decided.Add(1)
		for i, target := range r.targets {
			if s := &m.program.stores[i]; going && m.masks[s.rows] != m.masks[none] {
				m.store(s, target, lanes.Rows)
			}
		}
		r.finished.Add(1)
	}
}

// try works a chunk out, and says whether it can be committed just by copying.
func (r *relay) try(m *machine, chunk int) (plain bool) {
	m.sharing = true
	defer func() {
		m.sharing = false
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

func (r *relay) await(count *atomic.Int64, wanted int64) {
	for range spins {
		if count.Load() >= wanted {
			return
		}
	}
	for since := time.Now(); count.Load() < wanted; runtime.Gosched() {
		if time.Since(since) > stall {
			r.stalled.Store(true)
		}
	}
}
