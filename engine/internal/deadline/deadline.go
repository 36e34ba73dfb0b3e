// Package deadline lets a system give up a tick that has run out of time,
// without looking at the clock in its inner loops.
package deadline

import (
	"sync/atomic"

	"github.com/umg/umg/engine/native"
)

const (
	// stepCost is what a step counts for, besides the things that it deals with.
	stepCost = 16
	// workPerLook is the work between two looks at the clock.
	workPerLook = 1024
)

// Deadline is one module's. Once passed it stays so, as the run is over.
type Deadline struct {
	Host   native.Host
	work   int
	passed atomic.Bool
}

// Count notes a step, such as a search, that dealt with so many things. Only the
// goroutine that runs the tick may call it.
func (d *Deadline) Count(things int) {
	if d.work += stepCost + things; d.work >= workPerLook {
		d.Look()
	}
}

// Look asks the host now. Only the goroutine that runs the tick may call it.
func (d *Deadline) Look() {
	d.work = 0
	if d.Host.Overdue() {
		d.passed.Store(true)
	}
}

// Passed says whether any look has found the run over.
func (d *Deadline) Passed() bool { return d.passed.Load() }

// Skips says whether a hand of a crew should leave out its next chunk.
func (d *Deadline) Skips(hand int) bool {
	if hand == 0 { // the one that runs the tick
		d.Look()
	}
	return d.Passed()
}
